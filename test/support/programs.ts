import { executeClient } from "./interfaces/programs.ts";

/** `run(code, options?)` sends a program to `/v1/execute` and gives its reply. */
export function runner(server, token = server.operator.token) {
  const { execute } = executeClient(server.url, token);
  return (code, options = {}, signal = undefined) => execute({ code, ...options }, signal);
}

/** An empty client to write into: `add` is Python for adding the account that `name` evaluates to. */
export async function scratchClient(server) {
  const { id } = await server.operator.call("clients.add", { name: crypto.randomUUID() });
  return {
    id,
    add: (name) => `accounts.add(client_id="${id}", name=${name})`,
    async names() {
      const page = await server.operator.call("accounts.list", { client_id: id, page_size: 1000 });
      return page.items.map((account) => account.name);
    },
  };
}

export function statusesOf(reply) {
  return reply.responses.map((entry) => entry.status);
}
