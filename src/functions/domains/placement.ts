import { grantsOf, holds } from "../../access/holdings.ts";
import type { Resources } from "../../access/resources.ts";
import { type Access, type Asking, on } from "../../catalog/access-rules.ts";
import { ApiError } from "../../errors/api-error.ts";
import type { DomainRow } from "./domain-rows.ts";

const inChosenWorkspace = on("workspace", "workspace_id", "domain.create");

/** Needs `domain.create` on `workspace_id`, or without one on the account's default workspace. */
export const addingToWorkspace: Access<Resources["workspace"]> = {
  ...inChosenWorkspace,
  check: (asking) =>
    asking.input.workspace_id ? inChosenWorkspace.check(asking) : inDefaultWorkspace(asking),
};

async function inDefaultWorkspace({ input, db, guard }: Asking): Promise<Resources["workspace"]> {
  const accountId = String(input.account_id);
  await guard.requireWithin(accountId, "domain.create");
  const { id } = await db
    .selectFrom("workspaces")
    .select("id")
    .where("account_id", "=", accountId)
    .where("is_default", "=", 1)
    .executeTakeFirstOrThrow();
  const workspace = await guard.find({ type: "workspace", key: id }, "domain.create");
  if (workspace) return workspace;
  throw new ApiError("permission_denied", "This needs domain.create on the default workspace.", {
    hint: "Name a workspace of yours with workspace_id.",
  });
}

/** A move takes managing both workspaces, and must give the caller no new right on the domain. */
export async function requireMovable(
  { db, caller, guard }: Omit<Asking, "input">,
  domain: DomainRow,
  workspaceId: string,
): Promise<void> {
  const target = { type: "workspace", key: workspaceId, accountId: domain.account_id } as const;
  await guard.require(target, "workspace.manage");
  if (!(await guard.find({ type: "workspace", key: domain.workspace_id }, "workspace.manage"))) {
    throw refusal("needs workspace.manage on the workspace that it leaves");
  }

  for (const { key, resource_type, resource_id } of await grantsOf(db, caller.subjectId)) {
    if (resource_type !== "workspace" || resource_id !== workspaceId) continue;
    if (await holds(db, caller, { key, resource_type: "domain", resource_id: domain.id })) continue;
    throw refusal(`there would give you ${key} on it, which you do not hold now`);
  }
}

function refusal(reason: string): ApiError {
  return new ApiError("permission_denied", `Moving the domain ${reason}.`);
}
