import type { Peer } from "../../scripts/examples/wire.ts";
import type { Page } from "../../src/catalog/paging.ts";
import { type Bench, figure } from "../harness/bench.ts";
import { overRest } from "../harness/interfaces.ts";
import { importAccounts } from "../harness/seed.ts";
import { type Boxwright, startBoxwright } from "../harness/servers.ts";

export default async function grants(bench: Bench): Promise<void> {
  const many = Math.min(bench.scaled(1000), 1000);
  await using server = await startBoxwright();
  await importAccounts(server, many);
  const page = (await server.call("accounts.list", { page_size: many })) as Page<{ id: string }>;
  const ids = page.items.map(({ id }) => id);

  const last = { account_id: ids.at(-1) };
  const contenders = [
    overRest("1 grant", await viewerOf(server, ids.slice(-1)), "accounts.get", last),
    overRest(`${figure(many)} grants`, await viewerOf(server, ids), "accounts.get", last),
  ];
  await bench.compare("accounts.get, by the grants held", { contenders, connections: 16 });
}

async function viewerOf(server: Boxwright, accountIds: readonly string[]): Promise<Peer> {
  const home = { account_id: accountIds[0], name: "Viewer" };
  const made = await server.call("auth.service_accounts.create", home);
  const { id: subject_id, token } = made as { id: string; token: string };
  for (const account_id of accountIds) {
    await server.call("auth.role_assignments.create", {
      account_id,
      role_key: "viewer",
      resource_type: "account",
      resource_id: account_id,
      subject_type: "service_account",
      subject_id,
    });
  }
  return { url: server.url, token };
}
