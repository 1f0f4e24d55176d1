import {
  completed,
  type Envelope,
  EXECUTE,
  MCP,
  type McpReply,
  programRequest,
  send,
} from "../../scripts/examples/wire.ts";
import { inputSchemaOf } from "../../src/catalog/json-schemas.ts";
import { catalog } from "../../src/functions/index.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { addCustomer } from "../harness/seed-mail.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";

const CUSTOMERS = 40;
const MAILBOXES_EACH = 75;

// Each makes the fewest and smallest calls that would serve a model calling tools one by one.
const TASKS = {
  "The five largest customers": `
sizes = {a.name: mailboxes.list(a.id, page_size=1).total for a in paginate(accounts.list)}
sorted(sizes.items(), key=lambda row: -row[1])[:5]`,
  "Every mailbox over 90% of its quota": `
[m.primary_email
 for a in paginate(accounts.list) for m in paginate(mailboxes.list, account_id=a.id)
 if m.quota.used > 0.9 * m.quota.allowed]`,
  "Onboard one customer with ten mailboxes": `
account = accounts.add(clients.add("Newcomer").id, "Newcomer")
domain = domains.add(account.id, "newcomer.test")
people = [{"first_name": "First", "last_name": "Last", "local_part": f"u{n}"} for n in range(10)]
mailboxes.add_bulk(account.id, domain.id, people)
[[r.type, r.name, r.value] for r in domain.dns_records]`,
};

const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/** How much a model must read: one program's reply over MCP, or the result of each of its calls. */
export default async function context(bench: Bench): Promise<void> {
  await using server = await startBoxwright("--mail-host", "mail.boxwright.test");
  for (let n = 0; n < CUSTOMERS; n++) await addCustomer(server, `customer-${n}`, MAILBOXES_EACH);

  const sizes = [["The list of tools", await bytesOfTools(server), bytesOfOneToolEach()] as const];
  const tasks = [];
  for (const [task, code] of Object.entries(TASKS)) {
    tasks.push([
      task,
      await bytesOfReply(server, code),
      await bytesOfEachCall(server, code),
    ] as const);
  }
  bench.table(
    `Bytes read, with ${CUSTOMERS} customers and ${figure(CUSTOMERS * MAILBOXES_EACH)} mailboxes`,
    ["Task", "Code mode", "A tool for each function", "Fewer by"],
    [...sizes, ...tasks].map((row) => [...row, `${figure(row[2] / row[1])}x`]),
  );
}

async function bytesOfReply({ operator }: Boxwright, code: string): Promise<number> {
  const reply = await send(operator, programRequest(MCP, { code }));
  completed(MCP.unwrap(reply));
  return Buffer.byteLength((reply as McpReply).result.content[0].text);
}

async function bytesOfEachCall({ operator }: Boxwright, code: string): Promise<number> {
  const reply = await send(operator, programRequest(EXECUTE, { code, responses: "all" }));
  const { responses } = completed(reply as Envelope) as Envelope & {
    responses: { result: unknown }[];
  };
  return responses.reduce((sum, { result }) => sum + bytesOf(result), 0);
}

async function bytesOfTools({ operator }: Boxwright): Promise<number> {
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  return bytesOf(await send(operator, { method: "POST", path: MCP.path, body }));
}

function bytesOfOneToolEach(): number {
  return bytesOf(
    catalog.functions.map((fn) => ({
      name: fn.name,
      description: fn.summary,
      inputSchema: inputSchemaOf(fn),
    })),
  );
}
