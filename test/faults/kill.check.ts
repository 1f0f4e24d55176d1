import { expect, test } from "vitest";
import { DATABASES } from "./cluster.ts";
import { startInstance } from "./instance.ts";
import { Ledger } from "./ledger.ts";

const KILLS = 20;

test.each(DATABASES)("kill -9 under concurrent writes loses nothing on %s", async (_, open) => {
  const env = await open();
  const ledger = await Ledger.open(await startInstance(env));
  for (let kill = 0; kill < KILLS; kill++) {
    ledger.start();
    await ledger.progress(20 + kill);
    await ledger.server.stop("SIGKILL");
    await ledger.stop();
    ledger.server = await startInstance(env);
  }
  expect([...ledger.refusals]).toEqual([]);
  await ledger.verify(env);
});
