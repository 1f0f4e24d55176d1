import { beforeAll, describe, expect, test } from "vitest";
import { addUser, newEmail } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { addBranch, codeOf, inAccount, OWNER } from "./setting.ts";

const server = useServer();
const LEVELS = ["client", "account", "workspace", "domain", "mailbox"];

/** The resources from the client down, and beside each of the last three a sibling. */
let account = {};
let ladder = [];
let siblings = [];
const asOperator = (name, values) => inAccount(server.operator, account)(name, values);

beforeAll(async () => {
  const tenant = await addTenant(server);
  account = tenant.account;
  const top = ["client", "account"].map((type) => ({
    resource_type: type,
    resource_id: tenant[type].id,
  }));
  ladder = [...top, ...(await addBranch(server, account, "one"))];
  siblings = await addBranch(server, account, "two");
});

function give(call, subject, right) {
  const name = right.role_key ? "auth.role_assignments.create" : "auth.authorizations.grant";
  return call(name, { ...subject, ...right });
}

async function agentWith(right) {
  const agent = await addAgent(server, account.id);
  const grant = await give(asOperator, agent.subject, right);
  return { ...agent, grant };
}

async function groupWith(right) {
  const { id } = await asOperator("auth.groups.create", { name: crypto.randomUUID() });
  await give(asOperator, { subject_type: "group", subject_id: id }, right);
  return { group_id: id };
}

async function invitationTo(right) {
  const { id } = await asOperator("auth.invitations.create", {
    email: newEmail(),
    assignments: [right],
  });
  return { invitation_id: id };
}

/** Each way in which `admin` might gain, pass on or take away `right`. */
const ROUTES = {
  granting: ({ call, subject }, right) => give(call, subject, right),
  async revoking({ call }, right) {
    const { id } = (await agentWith(right)).grant;
    if (right.role_key) return call("auth.role_assignments.revoke", { role_assignment_id: id });
    return call("auth.authorizations.revoke", { authorization_id: id });
  },
  inviting: ({ call }, right) =>
    call("auth.invitations.create", { email: newEmail(), assignments: [right] }),
  "inviting to a group": async (admin, right) => ROUTES.inviting(admin, await groupWith(right)),
  resending: async ({ call }, right) => call("auth.invitations.resend", await invitationTo(right)),
  withdrawing: async ({ call }, right) =>
    call("auth.invitations.revoke", await invitationTo(right)),
  "joining a group": async ({ call, subject }, right) =>
    call("auth.groups.members.add", { ...(await groupWith(right)), ...subject }),
  async "removing a member"({ call }, right) {
    const member = { ...(await groupWith(right)), ...(await addAgent(server, account.id)).subject };
    await asOperator("auth.groups.members.add", member);
    return call("auth.groups.members.remove", member);
  },
  "renaming a group": async ({ call }, right) =>
    call("auth.groups.update", { ...(await groupWith(right)), name: crypto.randomUUID() }),
  "deleting a group": async ({ call }, right) => call("auth.groups.delete", await groupWith(right)),
  rotating: async ({ call }, right) =>
    call("auth.service_accounts.rotate", { service_account_id: (await agentWith(right)).id }),
  async "rotating a group's member"({ call }, right) {
    const { id, subject } = await addAgent(server, account.id);
    await asOperator("auth.groups.members.add", { ...(await groupWith(right)), ...subject });
    return call("auth.service_accounts.rotate", { service_account_id: id });
  },
  "revoking a token": async ({ call }, right) =>
    call("auth.service_accounts.revoke", { service_account_id: (await agentWith(right)).id }),
};

describe.each(LEVELS)("an editor of one %s who manages access", (level) => {
  test.each(Object.keys(ROUTES))("%s", async (route) => {
    const depth = LEVELS.indexOf(level);
    const own = ladder[depth];
    const agent = await addAgent(server, account.id, ["auth.manage"]);
    await give(asOperator, agent.subject, { role_key: "editor", ...own });
    const admin = { call: inAccount(agent, account), subject: agent.subject };

    const elsewhere = [ladder[depth - 1], siblings[depth - 2]].filter(Boolean);
    for (const more of [
      { role_key: "domain_manager", ...own },
      { grant_kind: "capability", capability_key: "mailbox.reset_password", ...own },
      { ...OWNER, ...own },
      { grant_kind: "super_admin" },
      ...elsewhere.map((resource) => ({ role_key: "viewer", ...resource })),
    ]) {
      expect(await codeOf(ROUTES[route](admin, more)), JSON.stringify(more)).toBe(
        "permission_denied",
      );
    }
    await ROUTES[route](admin, { role_key: "editor", ...own });
    await ROUTES[route](admin, { role_key: "viewer", ...ladder.at(-1) });
  });
});

test("another tenant's resources and users cannot be named, even by an owner", async () => {
  const other = await addTenant(server);
  const call = inAccount(other.owner, other.account);
  for (const resource of ladder) {
    const right = { role_key: "viewer", ...resource };
    expect(await codeOf(give(call, other.owner.subject, right))).toBe("not_found");
    expect(await codeOf(ROUTES.inviting({ call }, right))).toBe("not_found");
  }

  const [taken, free] = [await addUser(server), await addUser(server)];
  await give(asOperator, taken.subject, OWNER);
  const { id: group_id } = await call("auth.groups.create", { name: "Support" });
  expect(await codeOf(give(call, taken.subject, OWNER))).toBe("not_found");
  expect(await codeOf(call("auth.groups.members.add", { group_id, ...taken.subject }))).toBe(
    "not_found",
  );
  await give(call, free.subject, OWNER);
  const reset = { user_id: free.id, password: "the owner's own choice" };
  expect(await codeOf(other.owner.call("users.update", reset))).toBe("permission_denied");
});
