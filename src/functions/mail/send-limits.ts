import { z } from "zod";
import { isOperator } from "../../access/caller.ts";
import type { Capability } from "../../access/capabilities.ts";
import { RESOURCE_TYPES, type ResourceType } from "../../access/resources.ts";
import type { Access } from "../../catalog/access-rules.ts";
import { type Context, command, query } from "../../catalog/declare.ts";
import { AccountId, Id, word } from "../../catalog/fields.ts";
import {
  type Db,
  effectiveLimit,
  type Lineage,
  limitsAlong,
  lowestOf,
} from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";

const Count = z.int().min(0, "must be 0 or more").max(1_000_000_000, "is too large");
const PERIODS = ["per_hour", "per_day"] as const;

const SendLimit = z
  .strictObject({
    resource_type: z.string().describe("The type of the resource"),
    resource_id: z.string().describe("Its UUID"),
    per_hour: z
      .int()
      .nullable()
      .describe("Recipients an hour for each mailbox, all limits counted"),
    per_day: z.int().describe("Recipients a day for each mailbox, all limits counted"),
    own: z
      .strictObject({ per_hour: z.int().nullable(), per_day: z.int().nullable() })
      .describe("What is set on this resource itself"),
  })
  .meta({ title: "SendLimit" });

const OneResource = z.strictObject({
  account_id: AccountId,
  resource_type: word(RESOURCE_TYPES).describe("The type of the resource"),
  resource_id: Id.describe("Its UUID"),
});

type Resource = z.output<typeof OneResource>;

const oneResource = {
  account_id: "<account_id>",
  resource_type: "workspace",
  resource_id: "<workspace_id>",
};

function onResource(capability: Capability): Access<Lineage> {
  return {
    permission: capability,
    resourceType: null,
    resourceIdField: "resource_id",
    async check({ input, guard }) {
      const { resource_type: type, resource_id: key, account_id: accountId } = input as Resource;
      const row: Record<string, unknown> = {
        ...(await guard.require({ type, key, accountId }, capability)),
      };
      const above = RESOURCE_TYPES.slice(0, RESOURCE_TYPES.indexOf(type));
      const ids = above.map((level) => [level, String(row[`${level}_id`])]);
      return { ...Object.fromEntries(ids), [type]: key };
    },
  };
}

async function read(db: Db, input: Resource, lineage: Lineage): Promise<z.input<typeof SendLimit>> {
  const { resource_type, resource_id } = input;
  const limits = await limitsAlong(db, lineage);
  const own = lowestOf(limits.filter((limit) => limit.resource_type === resource_type));
  return { resource_type, resource_id, ...effectiveLimit(limits), own };
}

/** 0 for the operator, then 1 for a grant on the client, down to 5 for one on the mailbox. */
async function heightOf({ caller, guard, target }: Context<unknown, Lineage>): Promise<number> {
  if (isOperator(caller)) return 0;
  for (const [type, key] of Object.entries(target) as [ResourceType, string][]) {
    if (await guard.find({ type, key }, "send_limit.manage"))
      return RESOURCE_TYPES.indexOf(type) + 1;
  }
  throw new Error("The access check passed without a grant.");
}

const get = query({
  name: "send_limits.get",
  summary: "Read how many recipients each mailbox under a resource may send to.",
  route: "GET /v1/public/accounts/{account_id}/send-limits/{resource_type}/{resource_id}",
  access: onResource("send_limit.view"),
  input: OneResource,
  output: SendLimit,
  example: { arguments: oneResource },
  run: ({ db, input, target }) => read(db, input, target),
});

const set = command({
  name: "send_limits.set",
  summary: "Limit how many recipients each mailbox under a resource may send to.",
  notes:
    "The lowest limit on the way up applies, and 500 a day where none is set. A call replaces both " +
    "figures, so leave one out to clear it. A limit that was set from higher up stays in force.",
  route: "PUT /v1/public/accounts/{account_id}/send-limits/{resource_type}/{resource_id}",
  access: onResource("send_limit.manage"),
  input: OneResource.extend({
    per_hour: Count.optional().describe("Recipients in an hour"),
    per_day: Count.optional().describe("Recipients in a day"),
  }),
  output: SendLimit,
  example: { arguments: { ...oneResource, per_hour: 50, per_day: 200 } },
  async run(context) {
    const { db, input, target: lineage } = context;
    const { resource_type, resource_id, per_hour = null, per_day = null } = input;
    const set_from = await heightOf(context);
    const fromAbove = (await limitsAlong(db, lineage)).filter((limit) => limit.set_from < set_from);
    requireNoLift(
      input,
      lowestOf(fromAbove.filter((limit) => limit.resource_type === resource_type)),
    );

    await db
      .deleteFrom("send_limits")
      .where("resource_id", "=", resource_id)
      .where("resource_type", "=", resource_type)
      .where("set_from", ">=", set_from)
      .execute();
    if (per_hour !== null || per_day !== null) {
      const resource = { resource_type, resource_id, account_id: lineage.account ?? null };
      await db
        .insertInto("send_limits")
        .values({ ...resource, set_from, per_hour, per_day })
        .execute();
    }
    return read(db, input, lineage);
  },
});

function requireNoLift(
  wanted: Partial<Record<(typeof PERIODS)[number], number | undefined>>,
  ceiling: ReturnType<typeof lowestOf>,
): void {
  for (const period of PERIODS) {
    const most = ceiling[period];
    if (most === null || (wanted[period] ?? 0) <= most) continue;
    const message = `${period} was set to ${most} from higher up, so you can only lower it.`;
    throw new ApiError("permission_denied", message);
  }
}

export const sendLimitFunctions = [get, set];
