import { equal } from "node:assert/strict";
import { EXECUTE, type Peer, restCaller } from "../../scripts/examples/wire.ts";
import { callSource } from "../../src/catalog/explain.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { millisecondsOf } from "../harness/contender.ts";
import { asProgram, overRest } from "../harness/interfaces.ts";
import { addCustomer, type Customer, staffFile } from "../harness/seed-mail.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";

const CUSTOMERS = 40;

interface Fleet {
  readonly label: string;
  readonly server: Boxwright;
  /** Has 75 mailboxes, whatever the fleet's size. */
  readonly usual: Customer;
  /** Has a 39th of all the others. */
  readonly large: Customer;
  readonly each: number;
}

export default async function mailboxes(bench: Bench): Promise<void> {
  await using small = await startBoxwright();
  await using big = await startBoxwright();
  const fleets = [await seed(small, 3000), await seed(big, bench.scaled(300_000))];

  const read = (title: string, name: string, pick: (fleet: Fleet) => [Customer, object]) =>
    bench.time(`${name}, ${title}`, {
      connections: 4,
      contenders: fleets.flatMap((fleet) => {
        const [{ agent, account_id }, more] = pick(fleet);
        const values = { account_id, ...more };
        return [
          overRest(`REST, ${fleet.label}`, agent, name, values),
          asProgram(`code mode, ${fleet.label}`, agent, EXECUTE, callSource(name, values)),
        ];
      }),
    });

  await read("by address", "mailboxes.get", ({ large }) => [
    large,
    { mailbox: `u7@${large.domain}` },
  ]);
  await read("a customer of 75", "mailboxes.list", ({ usual }) => [usual, {}]);
  await read("a 39th of the fleet", "mailboxes.list", ({ large }) => [large, {}]);
  await read("a search in a 39th", "mailboxes.list", ({ large }) => [large, { search: "u12" }]);
  await read("one customer's", "domains.list", ({ large }) => [large, {}]);
  await files(bench, fleets);
  await onboarding(bench, small);
}

async function seed(server: Boxwright, size: number): Promise<Fleet> {
  const each = Math.ceil((size - 75) / (CUSTOMERS - 1));
  const usual = await addCustomer(server, "usual", 75);
  let large = usual;
  for (let n = 1; n < CUSTOMERS; n++) large = await addCustomer(server, `customer-${n}`, each);
  return { label: figure(size), server, usual, large, each };
}

async function files(bench: Bench, fleets: Fleet[]): Promise<void> {
  const rows = [];
  for (const { label, large, each } of fleets) {
    const { agent, account_id, domain } = large;
    const call = restCaller(agent);
    const run = (code: string) => answerOf(agent, code);
    const steps = [
      () => call("mailboxes.export_csv", { account_id }),
      () => run(`len(${callSource("mailboxes.export_csv", { account_id })}.csv)`),
      () => run(`len(paginate(mailboxes.list, account_id="${account_id}"))`),
      () => call("mailboxes.import_csv", { account_id, csv: staffFile(domain, each, "r") }),
      () => run(generatedImport(account_id, domain, each)),
    ];
    const times = [];
    for (const step of steps) times.push(await millisecondsOf(step));
    rows.push([label, each, ...times]);
  }
  const header = [
    "Fleet",
    "Rows",
    "Export, REST",
    "Export, code",
    "paginate",
    "Import, REST",
    "Import, code",
  ];
  bench.table("One customer's mailboxes as a whole (ms)", header, rows);
}

/** The program makes its own file, since a large one would not fit in its source. */
function generatedImport(account_id: string, domain: string, count: number): string {
  return `rows = "\\n".join(f"c{n}@${domain}" for n in range(${count}))
mailboxes.import_csv(account_id="${account_id}", csv="email\\n" + rows).created`;
}

async function onboarding(bench: Bench, server: Boxwright): Promise<void> {
  const { agent, account_id, domain } = await addCustomer(server, "newcomer", 0);
  const code = `for n in range(3000):
    mailboxes.add("${account_id}", "${domain}", "First", "Last", f"n{n}")
mailboxes.list("${account_id}").total`;
  const ms = await millisecondsOf(async () => equal(await answerOf(agent, code), 3000));
  bench.table("One program adds 3,000 mailboxes, a commit each", ["Seconds"], [[ms / 1000]]);
}

function answerOf(agent: Peer, code: string): Promise<unknown> {
  return asProgram("code mode", agent, EXECUTE, code).answer();
}
