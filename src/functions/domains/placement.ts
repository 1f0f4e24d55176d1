import type { Resources } from "../../access/resources.ts";
import { type Access, type Asking, on } from "../../catalog/access-rules.ts";
import { ApiError } from "../../errors/api-error.ts";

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
