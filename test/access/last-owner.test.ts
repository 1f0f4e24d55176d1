import { describe, expect, test } from "vitest";
import { addUser } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { codeOf, inAccount, OWNER, skipMinutes } from "./setting.ts";

const server = useServer();

async function ownedAccount() {
  const { account, owner } = await addTenant(server);
  const [{ id: authorization_id }] = (await owner.call("auth.whoami")).grants;
  const call = inAccount(owner, account);
  const stepDown = () => call("auth.authorizations.revoke", { authorization_id });
  return { account, owner, call, authorization_id, stepDown };
}

async function ownerGroup(call) {
  const { id } = await call("auth.groups.create", { name: "Owners" });
  await call("auth.authorizations.grant", { subject_type: "group", subject_id: id, ...OWNER });
  return id;
}

async function throughGroup({ call, owner, stepDown }) {
  const group_id = await ownerGroup(call);
  await call("auth.groups.members.add", { group_id, ...owner.subject });
  await stepDown();
  return group_id;
}

/** Each prepares the account, and gives the call that takes its one owner away. */
const WAYS_OUT = {
  "revoking the grant": ({ stepDown }) => stepDown,
  "revoking the service account":
    ({ call, owner }) =>
    () =>
      call("auth.service_accounts.revoke", { service_account_id: owner.id }),
  async "leaving the group"(owned) {
    const member = { group_id: await throughGroup(owned), subject_id: owned.owner.id };
    return () => owned.call("auth.groups.members.remove", member);
  },
  async "deleting the group"(owned) {
    const group_id = await throughGroup(owned);
    return () => owned.call("auth.groups.delete", { group_id });
  },
  async "deleting the user"({ call, stepDown }) {
    const user = await addUser(server);
    await call("auth.authorizations.grant", { ...user.subject, ...OWNER });
    await stepDown();
    return () => server.operator.call("users.delete", { user_id: user.id });
  },
};

describe.each(Object.keys(WAYS_OUT))("%s", (way) => {
  test.each(["account", "client"])(
    "is refused until the %s has another owner",
    async (resource_type) => {
      const owned = await ownedAccount();
      const leave = await WAYS_OUT[way](owned);
      expect(await codeOf(leave())).toBe("conflict");
      await addAgent(server, owned.account.id, [{ ...OWNER, resource_type }]);
      await leave();
    },
  );
});

test("an empty group and an expired token are not owners", async () => {
  const { call, stepDown } = await ownedAccount();
  await ownerGroup(call);
  const expires_at = new Date(Date.now() + 60_000).toISOString();
  const { id } = await call("auth.service_accounts.create", { name: "Brief", expires_at });
  await call("auth.authorizations.grant", {
    subject_type: "service_account",
    subject_id: id,
    ...OWNER,
  });
  skipMinutes(2);
  expect(await codeOf(stepDown())).toBe("conflict");
});

test("of a client's two owners who leave at once, through different accounts, one stays", async () => {
  const { client, account } = await addTenant(server);
  const second = await server.operator.call("accounts.add", {
    client_id: client.id,
    name: "Second",
  });
  const leaving = [];
  for (const home of [account, second]) {
    const owner = await addAgent(server, home.id, [{ ...OWNER, resource_type: "client" }]);
    leaving.push(() =>
      inAccount(owner, home)("auth.service_accounts.revoke", { service_account_id: owner.id }),
    );
  }
  const outcomes = await Promise.allSettled(leaving.map((leave) => leave()));
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("the operator can cut off the last owner", async () => {
  const { account, owner, authorization_id } = await ownedAccount();
  await inAccount(server.operator, account)("auth.authorizations.revoke", { authorization_id });
  expect((await owner.call("accounts.list")).total).toBe(0);
});
