import { onTestFinished, vi } from "vitest";
import { startTestServer } from "../support/server.ts";
import { refusalOf } from "../support/tenants.ts";

export const OWNER = { grant_kind: "account_owner" };

export async function codeOf(call) {
  return (await refusalOf(call)).code;
}

/** Calls as `caller` with `account_id` filled in. */
export function inAccount(caller, { id }) {
  return (name, values = {}) => caller.call(name, { account_id: id, ...values });
}

/** Moves the clock on, until the test ends. */
export function skipMinutes(minutes) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + minutes * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

/** A server for this test alone. */
export async function ownServer(settings = {}) {
  const server = await startTestServer(settings);
  onTestFinished(() => server.close());
  return server;
}

/** A workspace, a domain in it and a mailbox in that, each as a grant names its resource. */
export async function addBranch(server, account, label) {
  const call = inAccount(server.operator, account);
  const workspace = await call("workspaces.add", { name: label });
  const domain = await call("domains.add", {
    domain: `${label}.example`,
    workspace_id: workspace.id,
  });
  const person = { first_name: "Ann", last_name: "Lee", local_part: "ann" };
  const mailbox = await call("mailboxes.add", { domain: domain.id, ...person });
  return Object.entries({ workspace, domain, mailbox }).map(([resource_type, { id }]) => ({
    resource_type,
    resource_id: id,
  }));
}
