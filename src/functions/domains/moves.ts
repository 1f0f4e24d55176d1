import { isOperator } from "../../access/caller.ts";
import { grantsOf, holds } from "../../access/holdings.ts";
import { RESOURCE_TYPES, type Resources } from "../../access/resources.ts";
import type { Asking } from "../../catalog/access-rules.ts";
import { count } from "../../catalog/paging.ts";
import { type Lineage, limitsAlong, lowestOf } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { rulesOn, SCOPED_RULES } from "../mail/scopes.ts";

type Mover = Omit<Asking, "input">;
type Domain = Resources["domain"];

/** A move takes managing both workspaces, and does nothing that its caller could not do directly. */
export async function requireMovable(mover: Mover, domain: Domain, to: string): Promise<void> {
  const { guard } = mover;
  const destination = { type: "workspace", key: to, accountId: domain.account_id } as const;
  await guard.require(destination, "workspace.manage");
  if (!(await guard.find({ type: "workspace", key: domain.workspace_id }, "workspace.manage"))) {
    throw refusal("needs workspace.manage on the workspace that it leaves");
  }
  await requireNoNewRight(mover, domain, to);
  await requireNoNewReader(mover, domain, to);
  await requireNoLiftedLimit(mover, domain, to);
}

async function requireNoNewRight({ db, caller }: Mover, domain: Domain, to: string): Promise<void> {
  for (const { key, resource_type, resource_id } of await grantsOf(db, caller.subjectId)) {
    if (resource_type !== "workspace" || resource_id !== to) continue;
    if (await holds(db, caller, { key, resource_type: "domain", resource_id: domain.id })) continue;
    throw refusal(`there would give you ${key} on it, which you do not hold now`);
  }
}

async function requireNoNewReader({ db, guard }: Mover, domain: Domain, to: string): Promise<void> {
  for (const { noun, table, capability } of SCOPED_RULES) {
    if ((await count(rulesOn(db, table, "workspace", to))) === 0) continue;
    if (await guard.find({ type: "domain", key: domain.id }, capability)) continue;
    throw refusal(`there puts it under a ${noun}, which needs ${capability} on the domain`);
  }
}

/** Leaving a workspace ends its limits, so that takes a grant as high up as the one that set them. */
async function requireNoLiftedLimit(mover: Mover, domain: Domain, to: string): Promise<void> {
  const { db, caller, guard } = mover;
  if (isOperator(caller)) return;
  const { client_id: client, account_id: account, workspace_id: workspace } = domain;
  const before: Lineage = { client, account, workspace };
  const after = lowestOf(await limitsAlong(db, { ...before, workspace: to, domain: domain.id }));

  for (const limit of await limitsAlong(db, { workspace })) {
    const isLifted = (period: keyof typeof after) =>
      (after[period] ?? Infinity) > (limit[period] ?? Infinity);
    if (!isLifted("per_hour") && !isLifted("per_day")) continue;
    const type = RESOURCE_TYPES[limit.set_from - 1];
    const key = type && before[type];
    if (key && (await guard.find({ type, key }, "send_limit.manage"))) continue;
    throw refusal("would lift a send limit of its workspace that you cannot lift");
  }
}

function refusal(reason: string): ApiError {
  return new ApiError("permission_denied", `Moving the domain ${reason}.`);
}
