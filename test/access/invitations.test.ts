import { expect, test } from "vitest";
import { accept, addUser, bearer, logIn, newEmail, post, tokenIn } from "../support/people.ts";
import { useServer } from "../support/server.ts";
import { addAgent, addTenant } from "../support/tenants.ts";
import { codeOf, inAccount, OWNER, skipMinutes } from "./setting.ts";

const server = useServer();
const VIEWER = [{ role_key: "viewer" }];

async function tenant() {
  const { account, owner } = await addTenant(server);
  const call = inAccount(owner, account);
  const invite = (email = newEmail(), assignments = VIEWER) =>
    call("auth.invitations.create", { email, assignments });
  return { account, owner, call, invite };
}

const accountsOf = async (caller) => (await caller.call("accounts.list")).items.map(({ id }) => id);

test("accepting makes a user who is logged in and holds what was offered", async () => {
  const { account, call, invite } = await tenant();
  const group = await call("auth.groups.create", { name: "Support" });
  const email = newEmail();
  const invitation = await invite(email.toUpperCase(), [
    {
      assignment_kind: "role",
      role_key: "viewer",
      resource_type: "account",
      resource_id: account.id,
    },
    { capability_key: "audit.view", role_key: null },
    { group_id: group.id },
  ]);
  const preview = await post(server, "/v1/invitations/preview", {
    token: tokenIn(invitation.accept_url),
  });
  expect(preview.body).toMatchObject({
    account_name: "Acme",
    needs_login: false,
    assignments: invitation.assignments,
  });
  expect((await accept(server, invitation, {})).status).toBe(422);

  const { body } = await accept(server, invitation);
  const { grants } = await server.as(body.session_token).call("auth.whoami");
  expect(grants.map((grant) => grant.role_key ?? grant.capability_key)).toEqual([
    "viewer",
    "audit.view",
  ]);
  expect((await logIn(server, email)).status).toBe(200);
  const { items } = await call("auth.groups.members.list", { group_id: group.id });
  expect(items).toMatchObject([{ subject_id: body.user_id, subject_name: email }]);
  expect(await call("auth.members.list")).toEqual([
    { id: body.user_id, email, invited_as: invitation.email },
  ]);
  expect(await call("auth.invitations.list", { email, status: "ACCEPTED" })).toHaveLength(1);
  await invite(newEmail(), invitation.assignments);
});

test("an assignment names exactly one thing", async () => {
  const { invite } = await tenant();
  for (const assignment of [
    {},
    { role_key: "viewer", ...OWNER },
    { role: "viewer" },
    { role_key: "viewer", resource_type: "domain" },
  ]) {
    expect(await codeOf(invite(newEmail(), [assignment]))).toBe("invalid_argument");
  }
});

test("a link works once, even for people who use it at the same time", async () => {
  const invitation = await (await tenant()).invite();
  const users = [await addUser(server), await addUser(server), await addUser(server)];
  const replies = await Promise.all(
    users.map((user) => accept(server, invitation, {}, bearer(user))),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 404, 404]);
  expect((await Promise.all(users.map(accountsOf))).flat()).toHaveLength(1);
});

test("a link that is replaced, revoked or expired does not work", async () => {
  const { call, invite } = await tenant();
  const [replaced, revoked, expired] = [await invite(), await invite(), await invite()];
  const resent = await call("auth.invitations.resend", { invitation_id: replaced.id });
  await call("auth.invitations.revoke", { invitation_id: revoked.id });
  expect((await accept(server, replaced)).status).toBe(404);
  expect((await accept(server, revoked)).status).toBe(404);
  expect((await accept(server, resent)).status).toBe(200);

  skipMinutes(7 * 24 * 60);
  expect((await accept(server, expired)).status).toBe(404);
  const statuses = (await call("auth.invitations.list")).map(({ status }) => status);
  expect(statuses).toEqual(["accepted", "revoked", "expired"]);
  for (const { id } of [replaced, revoked]) {
    expect(await codeOf(call("auth.invitations.resend", { invitation_id: id }))).toBe("conflict");
  }
});

test("a link never opens or changes an existing user", async () => {
  const { account, invite } = await tenant();
  const user = await addUser(server);
  const invitation = await invite(user.email);
  const takeover = { password: "the inviter's own choice" };
  expect((await accept(server, invitation, takeover)).status).toBe(401);
  expect(await accountsOf(user)).toEqual([]);

  const { body } = await accept(server, invitation, takeover, bearer(user));
  expect(body).not.toHaveProperty("session_token");
  expect(await accountsOf(user)).toEqual([account.id]);
  expect((await logIn(server, user.email, takeover.password)).status).toBe(401);
  expect((await logIn(server, user.email)).status).toBe(200);
});

test("taking an address gains nothing that another tenant offers to it", async () => {
  const [squatting, honest] = [await tenant(), await tenant()];
  const email = newEmail();
  const { body } = await accept(server, await squatting.invite(email));
  const squatter = server.as(body.session_token);

  const invitation = await honest.invite(email, [OWNER]);
  const subject = { subject_type: "user", subject_id: body.user_id };
  expect(await codeOf(honest.call("auth.authorizations.grant", { ...subject, ...OWNER }))).toBe(
    "not_found",
  );
  const reader = await addUser(server);
  expect((await accept(server, invitation, {}, bearer(reader))).status).toBe(200);

  expect(await accountsOf(reader)).toEqual([honest.account.id]);
  expect(await accountsOf(squatter)).toEqual([squatting.account.id]);
  const unproven = await server.operator.call("users.list", {
    added_by: "invitation",
    search: email,
  });
  expect(unproven.total).toBe(1);
});

test.each([
  [
    "is revoked",
    ({ call, admin }) => call("auth.service_accounts.revoke", { service_account_id: admin.id }),
  ],
  [
    "loses auth.manage",
    ({ call, grants }) => call("auth.authorizations.revoke", { authorization_id: grants[0].id }),
  ],
  [
    "loses what it offered",
    ({ call, grants }) => call("auth.authorizations.revoke", { authorization_id: grants[1].id }),
  ],
  [
    "has its account suspended",
    ({ account }) =>
      inAccount(server.operator, account)("accounts.update", { status: "suspended" }),
  ],
  [
    "holds less than the group now does",
    ({ call, group }) =>
      call("auth.authorizations.grant", { subject_type: "group", subject_id: group.id, ...OWNER }),
  ],
])("a link lapses when its inviter %s", async (_, change) => {
  const { account, call } = await tenant();
  const admin = await addAgent(server, account.id, ["auth.manage", "account.view"]);
  const group = await call("auth.groups.create", { name: "Support" });
  const assignments = [{ capability_key: "account.view" }, { group_id: group.id }];
  const invite = () =>
    inAccount(admin, account)("auth.invitations.create", { email: newEmail(), assignments });
  const [early, late] = [await invite(), await invite()];
  expect((await accept(server, early)).status).toBe(200);

  await change({ account, call, admin, group, grants: (await admin.call("auth.whoami")).grants });
  expect((await accept(server, late)).status).toBe(403);
  expect((await logIn(server, late.email)).status).toBe(401);
});

test("an invitation to a deleted group cannot be accepted, and can be withdrawn", async () => {
  const { call, invite } = await tenant();
  const { id: group_id } = await call("auth.groups.create", { name: "Support" });
  const invitation = await invite(newEmail(), [{ group_id }]);
  await call("auth.groups.delete", { group_id });
  expect((await accept(server, invitation)).status).toBe(403);
  const revoked = await call("auth.invitations.revoke", { invitation_id: invitation.id });
  expect(revoked.status).toBe("revoked");
});
