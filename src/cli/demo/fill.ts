import { findCaller } from "../../access/caller.ts";
import { createOperatorToken, revokeServiceAccount } from "../../access/service-accounts.ts";
import { hashSecret } from "../../access/tokens.ts";
import { HeldTransaction } from "../../catalog/held-transaction.ts";
import { invoke } from "../../catalog/invoke.ts";
import type { Runtime } from "../../catalog/runtime.ts";
import { lock } from "../../store/locks.ts";
import type { Db } from "../../store/schema.ts";
import { addSampleAccounts } from "./accounts.ts";
import { checkAgainstSampleDns } from "./dns.ts";
import { addSampleMail } from "./mail.ts";

/** Calls a function as the operator. */
export type SampleCall = <Result = { id: string }>(name: string, values: object) => Promise<Result>;

/** Fills a database that has no clients, all at once, through the functions that callers use. */
export async function fillWithSampleData(runtime: Runtime): Promise<void> {
  const transaction = new HeldTransaction(runtime.store, { dryRun: false });
  let filled = false;
  try {
    if (!(await transaction.write(claimIfEmpty))) return;
    const author = await transaction.write((db) => createOperatorToken(db, "Sample data"));
    const caller = await findCaller(transaction.reader, hashSecret(author.token));
    const origin = {
      caller,
      requestId: "sample-data",
      via: "cli",
      program: { transaction },
    } as const;
    const call: SampleCall = async <Result>(name: string, values: object) =>
      (await invoke(runtime, {
        ...origin,
        fn: runtime.catalog.get(name),
        arguments: values,
      })) as Result;

    const accountIds = await addSampleAccounts(call);
    await addSampleMail(call, accountIds, (domainId, zone) =>
      transaction.write((db) => checkAgainstSampleDns(db, runtime.services, domainId, zone)),
    );

    await transaction.write((db) => revokeServiceAccount(db, author));
    filled = true;
  } finally {
    await transaction.finish(filled);
  }
}

async function claimIfEmpty(db: Db): Promise<boolean> {
  await lock(db, "sample data");
  return !(await db.selectFrom("clients").select("id").limit(1).executeTakeFirst());
}
