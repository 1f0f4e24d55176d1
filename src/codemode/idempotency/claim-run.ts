import { setTimeout as sleep } from "node:timers/promises";
import { type Claim, claimKey, findClaim, storeReply } from "../../catalog/idempotency.ts";
import type { Db, Store } from "../../catalog/rows.ts";
import { now } from "../../catalog/rows.ts";
import { NO_VALUE, type Report } from "../reply/report.ts";
import type { Requester } from "../request.ts";
import { interrupted } from "../stops.ts";
import { KeyedRun } from "./keyed-run.ts";

const LONGEST_PAUSE_MS = 250;

/** The right to run the program, or else the report of the run that had it, once that has ended. */
export async function claimRun(
  store: Store,
  claim: Claim,
  requester: Requester,
): Promise<KeyedRun | Report> {
  for (let pause = 5; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const earlier = await findClaim(store.reader, claim);
    if (earlier?.reply) return JSON.parse(earlier.reply);
    if (!earlier) {
      const run = await tryToClaim(store, claim);
      if (run) return run;
    } else if (await lapsedRun(store.reader, claim).executeTakeFirst()) {
      await store.write((db) => settleCrash(db, claim, requester.requestId));
    } else {
      await sleep(pause);
      requester.abandoned().throwIfAborted();
    }
  }
}

async function tryToClaim(store: Store, claim: Claim): Promise<KeyedRun | undefined> {
  const run = new KeyedRun(store, claim);
  const isWon = await store.write(async (db) => {
    if (await claimKey(db, claim)) return false;
    await run.register(db);
    return true;
  });
  if (!isWon) return undefined;
  run.keepAlive();
  return run;
}

function lapsedRun(db: Db, { credential_id, key }: Claim) {
  return db
    .selectFrom("program_runs")
    .select("id")
    .where("credential_id", "=", credential_id)
    .where("key", "=", key)
    .where("alive_until", "<", now());
}

/** Ends a run whose lease has lapsed, and makes its journal the reply to every repeat. */
async function settleCrash(db: Db, claim: Claim, requestId: string): Promise<void> {
  // The update locks the run's row, and finds nothing if the lease was renewed meanwhile.
  const run = await db
    .updateTable("program_runs")
    .set({ alive_until: "" })
    .where("id", "in", lapsedRun(db, claim))
    .where("alive_until", "<", now())
    .returning("id")
    .executeTakeFirst();
  if (!run) return;

  const writes = await db
    .selectFrom("program_writes")
    .select("record")
    .where("run_id", "=", run.id)
    .orderBy("call_index")
    .execute();
  const { error } = interrupted(
    "The server stopped while running this program. The writes listed had committed, and it was not run again.",
  );
  const calls = writes.map(({ record }) => JSON.parse(record));
  const report: Report = { requestId, isBrief: true, value: NO_VALUE, stdout: "", calls, error };
  await storeReply(db, claim, JSON.stringify(report));
  await db.deleteFrom("program_runs").where("id", "=", run.id).execute();
}
