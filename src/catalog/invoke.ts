import { findCaller } from "../access/caller.ts";
import { Guard } from "../access/guard.ts";
import { ApiError } from "../errors/api-error.ts";
import { lockAccount } from "../store/locks.ts";
import type { Db } from "../store/schema.ts";
import { accountIdIn } from "./access-rules.ts";
import { recordRefusal, recordWrite } from "./audit.ts";
import type { Call } from "./call.ts";
import type { Context } from "./declare.ts";
import { takesFile } from "./file-turns.ts";
import { claimFor, claimKey, findClaim, storeReply } from "./idempotency.ts";
import { parseInput } from "./parse-input.ts";
import type { Runtime } from "./runtime.ts";
import { withoutSecrets } from "./secrets.ts";

type Input = Record<string, unknown>;

/** What a call has learnt so far, kept for its audit row even if it then fails. */
interface Trail {
  guard?: Guard;
  readonly affected: Set<string>;
}

/** The one path of every call, from every interface. Throws `ApiError` for a refusal. */
export async function invoke(runtime: Runtime, call: Call): Promise<unknown> {
  const trail: Trail = { affected: new Set() };
  const answer = () => (call.fn.writes ? write : read)(runtime, call, trail);
  try {
    const result = await (takesFile(call.fn) ? runtime.files.run(call, answer) : answer());
    runtime.calls.add(call, "ok");
    return result;
  } catch (error) {
    const refusal = ApiError.from(error);
    runtime.calls.add(call, refusal.code);
    if (call.fn.writes) await recordRefusal(runtime.store, call, trail.guard?.touched, refusal);
    throw error;
  }
}

async function read(runtime: Runtime, call: Call, trail: Trail): Promise<unknown> {
  const { fn, program } = call;
  const input = parse(call);
  const db = (program?.transaction ?? runtime.store).reader;
  const context = await authorize(runtime, call, db, input, trail);
  const prepared = fn.prepare && (await fn.prepare(context));
  // On Node 20, a spread that adds a key makes a new hidden class on every call.
  return fn.run(Object.assign(context, { prepared }));
}

async function write(runtime: Runtime, call: Call, trail: Trail): Promise<unknown> {
  const { fn, program, idempotencyKey: key } = call;
  const database = program?.transaction ?? runtime.store;
  const input = parse(call);

  const claim =
    key === undefined
      ? undefined
      : claimFor(runtime.services.keyring, call.caller, key, JSON.stringify([fn.name, input]));
  const answered = claim && (await findClaim(database.reader, claim));
  if (answered?.reply) return JSON.parse(answered.reply);

  const prepared =
    fn.prepare && (await fn.prepare(await authorize(runtime, call, database.reader, input, trail)));

  return database.write(async (db) => {
    const earlier = claim && (await claimKey(db, claim));
    if (earlier?.reply) return JSON.parse(earlier.reply);

    const accountId = accountIdIn(input);
    if (accountId) await lockAccount(db, accountId);
    const context = await authorize(runtime, call, db, input, trail);
    if (fn.destroys) program?.beforeDestroying?.(fn.destroys(input));

    const result = await fn.run(Object.assign(context, { prepared }));

    await recordWrite(db, call, {
      touched: context.guard.touched,
      affected: trail.affected,
      result,
    });
    if (claim) await storeReply(db, claim, JSON.stringify(withoutSecrets(fn, result)));
    await program?.alongside?.(db, result);
    return result;
  }, call.caller.subjectId);
}

function parse({ fn, arguments: given, program }: Call): Input {
  if (fn.queriesDns && program?.transaction) {
    const message = `${fn.name} queries DNS, so it cannot run in an atomic program or a dry run.`;
    throw new ApiError("invalid_argument", message, { hint: "Call it in a sequential program." });
  }
  return parseInput(fn.input, given);
}

async function authorize(
  { services }: Runtime,
  { fn, caller: presented, program, cursor }: Call,
  db: Db,
  input: Input,
  trail: Trail,
): Promise<Context<Input, unknown>> {
  // A write may have queued, and a program run, for long enough for the token to be revoked.
  const caller = fn.writes || program ? await findCaller(db, presented.tokenHash) : presented;
  const guard = new Guard(db, caller, fn.writes && !fn.evenIfInactive);
  trail.guard = guard;
  const target = await fn.access.check({ input, db, caller, guard });
  if (fn.writes && caller.readOnly) {
    throw new ApiError("permission_denied", "This token is read-only.");
  }
  const affects = (accountId: string) => trail.affected.add(accountId);
  return { input, target, db, caller, guard, services, cursor, affects };
}
