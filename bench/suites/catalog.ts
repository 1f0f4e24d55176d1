import { type Arguments, ExampleCustomer } from "../../scripts/examples/customer.ts";
import { NO_SMTP } from "../../scripts/examples/dead-ends.ts";
import { addOwner } from "../../scripts/examples/owner.ts";
import {
  A2A,
  completed,
  MCP,
  type Peer,
  programRequest,
  restCaller,
  send,
} from "../../scripts/examples/wire.ts";
import type { CatalogFunction } from "../../src/catalog/declare.ts";
import { callSource } from "../../src/catalog/explain.ts";
import { catalog } from "../../src/functions/index.ts";
import { openStore } from "../../src/store/open-store.ts";
import type { Store } from "../../src/store/store.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { median, millisecondsOf } from "../harness/contender.ts";
import { asCommand } from "../harness/interfaces.ts";
import { importAccounts } from "../harness/seed.ts";
import { addCustomer } from "../harness/seed-mail.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";

type Caller = (peer: Peer, name: string, values: Arguments) => Promise<unknown>;

const asProgram =
  (transport: typeof MCP): Caller =>
  async (peer, name, values) => {
    const request = programRequest(transport, { code: callSource(name, values) });
    return completed(transport.unwrap(await send(peer, request)));
  };

const INTERFACES: Record<string, Caller> = {
  REST: (peer, name, values) => restCaller(peer)(name, values),
  MCP: asProgram(MCP),
  A2A: asProgram(A2A),
  CLI: (peer, name, values) => asCommand(peer, name, values).answer(),
};

const READS_TIMED = 5;

/** Every function's example through every interface, on an empty server and on a full one. */
export default async function everyFunction(bench: Bench): Promise<void> {
  for (const size of [0, bench.scaled(100_000)]) {
    const flags = ["--mail-host", "mail.boxwright.test", "--smtp-url", NO_SMTP];
    await using server = await startBoxwright(...flags);
    await importAccounts(server, size);
    await addCustomer(server, "large", size);

    const store = await openStore({ dataDir: server.folder });
    const rows = [];
    for (const fn of catalog.functions) rows.push([fn.name, ...(await timesOf(fn, server, store))]);
    await store.close();

    rows.sort((a, b) => Number(b[1]) - Number(a[1]));
    const title = `Milliseconds for one call, beside ${figure(size)} accounts and as many mailboxes`;
    bench.table(title, ["Function", ...Object.keys(INTERFACES)], rows);
  }
}

/** A write changes what it is given, so each is timed once, on a customer of its own. */
async function timesOf(fn: CatalogFunction, server: Boxwright, store: Store): Promise<number[]> {
  const shared = fn.writes ? undefined : await prepare(fn, server, store);
  const times = [];
  for (const [label, call] of Object.entries(INTERFACES)) {
    const { peer, values } = shared ?? (await prepare(fn, server, store));
    const samples = [];
    for (let n = shared && label !== "CLI" ? READS_TIMED : 1; n > 0; n--) {
      samples.push(await millisecondsOf(() => call(peer, fn.name, values)));
    }
    times.push(median(samples));
  }
  return times;
}

let customers = 0;

/** The caller is the customer's owner, unless only the operator may call. */
async function prepare(
  fn: CatalogFunction,
  server: Boxwright,
  store: Store,
): Promise<{ peer: Peer; values: Arguments }> {
  const customer = await ExampleCustomer.create(catalog, server.call, `example-${customers++}`);
  const owner = { url: server.url, token: await addOwner(store, customer, fn) };
  const values = await customer.argumentsFor(fn);
  return { peer: fn.access.permission === "super_admin" ? server.operator : owner, values };
}
