import { createInterpreter } from "../../src/python/index.ts";

const parameters = (names: string) =>
  names.split(" ").map((name) => ({ name: name.replace("?", ""), required: !name.endsWith("?") }));

const interpreter = createInterpreter([
  { name: "accounts.list", parameters: parameters("client_id? status? page?"), paged: true },
  { name: "accounts.get", parameters: parameters("account_id"), paged: false },
  { name: "accounts.create", parameters: parameters("name tags? quota?"), paged: false },
  { name: "domains.dns.check", parameters: parameters("domain_id"), paged: false },
]);

const ACCOUNTS = [
  { id: "a1", name: "Ann", status: "active", client: { id: "c1" } },
  { id: "a2", name: "Bob", status: "suspended", client: { id: "c1" } },
];

function answer({ name, argumentsJson, allPages }, index) {
  const args = JSON.parse(argumentsJson);
  let result = args;
  if (name === "accounts.list") result = allPages ? ACCOUNTS : { items: ACCOUNTS, total: 2 };
  if (name === "accounts.get") result = ACCOUNTS.find(({ id }) => id === args.account_id);
  if (result) return { resultJson: JSON.stringify(result) };
  return { failure: { code: "not_found", message: "No such account.", hint: "List them.", index } };
}

/** Runs a program against a small host, and gives its outcome with what the host saw. */
export function run(source: string, { variables = undefined, limits = {}, host = {} } = {}) {
  const seen = { stdout: "", calls: [], endsInValue: undefined };
  const outcome = interpreter.run(
    {
      source,
      variables,
      limits: { nesting: 100, memoryBytes: 2 ** 26, keptBytes: 2 ** 22, ...limits },
    },
    {
      begin: (endsInValue) => {
        seen.endsInValue = endsInValue;
      },
      call: (call) => answer(call, seen.calls.push(call) - 1),
      print: (text) => {
        seen.stdout += text;
      },
      ...host,
    },
  );
  const value = outcome.valueJson === undefined ? undefined : JSON.parse(outcome.valueJson);
  return { ...outcome, ...seen, value };
}
