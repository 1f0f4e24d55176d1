import fc from "fast-check";
import { expect, test } from "vitest";
import { useServer } from "../support/server.ts";
import { addAgent } from "../support/tenants.ts";

// Random trees and grants, judged by a model that shares no code with the server.

const server = useServer();
const operator = (name, values) => server.operator.call(name, values);

const TYPES = ["client", "account", "workspace", "domain", "mailbox"];
const PLURALS = {
  client: "clients",
  account: "accounts",
  workspace: "workspaces",
  domain: "domains",
  mailbox: "mailboxes",
};
const ID_ARGUMENTS = {
  client: "client_id",
  account: "account_id",
  workspace: "workspace_id",
  domain: "domain",
  mailbox: "mailbox",
};

/** The types of resource that each grant lets its holder read. */
const READS = {
  account_owner: TYPES,
  ...Object.fromEntries(["viewer", "manager", "dns_manager"].map((role) => [role, TYPES.slice(1)])),
  ...Object.fromEntries(TYPES.map((type) => [`${type}.view`, [type]])),
  "tag.manage": [],
};

const some = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 2 });
const forest = some(some(some(some(some(fc.constant([]))), 1), 1), 1);
const grantPlan = fc.record({
  level: fc.nat(4),
  place: fc.nat(50),
  key: fc.constantFrom(...Object.keys(READS)),
  holder: fc.constantFrom(
    "agent",
    "agent",
    "its group",
    "its group",
    "a group it left",
    "a stranger",
  ),
  isRevoked: fc.constantFrom(false, false, false, true),
});

const ADD = {
  client: (_, name) => operator("clients.add", { name }),
  account: ({ id }, name) => operator("accounts.add", { client_id: id, name }),
  workspace: ({ account_id }, name) => operator("workspaces.add", { account_id, name }),
  domain: ({ account_id, id }, name) =>
    operator("domains.add", { account_id, workspace_id: id, domain: `${name}.example` }),
  mailbox: ({ account_id, id }, name) =>
    operator("mailboxes.add", {
      account_id,
      domain: id,
      local_part: name,
      first_name: "A",
      last_name: "B",
    }),
};

let made = 0;

/** Gives each resource in the order made, with the ids of itself and all that is above it. */
async function build(shapes, parent = { lineage: [] }) {
  const type = TYPES[parent.lineage.length];
  const nodes = [];
  for (const [index, shape] of shapes.entries()) {
    const { id } =
      type === "workspace" && index === 0
        ? (await operator("workspaces.list", { account_id: parent.id })).items[0]
        : await ADD[type](parent, `n${made++}`);
    const account_id = type === "account" ? id : parent.account_id;
    const node = { type, id, account_id, lineage: [...parent.lineage, id] };
    nodes.push(node, ...(await build(shape, node)));
  }
  return nodes;
}

async function addHolders(account_id) {
  const agent = await addAgent(server, account_id);
  const holders = {
    agent: agent.subject,
    "a stranger": (await addAgent(server, account_id)).subject,
  };
  for (const name of ["its group", "a group it left"]) {
    const { id } = await operator("auth.groups.create", { account_id, name });
    const membership = { account_id, group_id: id, ...agent.subject };
    await operator("auth.groups.members.add", membership);
    if (name === "a group it left") await operator("auth.groups.members.remove", membership);
    holders[name] = { subject_type: "group", subject_id: id };
  }
  return { agent, holders };
}

/** Makes the grants, and gives those that count for the agent. */
async function applyGrants(plans, nodes, holders) {
  const live = new Map();
  for (const { level, place, key, holder, isRevoked } of plans) {
    const candidates = nodes.filter(({ type }) => type === TYPES[level]);
    const node = candidates[place % candidates.length];
    if (!node) continue;
    const { account_id } = nodes.find(
      (below) => below.account_id && below.lineage.includes(node.id),
    );
    const common = {
      account_id,
      resource_type: node.type,
      resource_id: node.id,
      ...holders[holder],
    };
    const isRole = !key.includes(".") && key !== "account_owner";
    const kind = key.includes(".")
      ? { grant_kind: "capability", capability_key: key }
      : { grant_kind: key };
    const { id } = isRole
      ? await operator("auth.role_assignments.create", { ...common, role_key: key })
      : await operator("auth.authorizations.grant", { ...common, ...kind });
    if (holder === "agent" || holder === "its group") live.set(id, { node, key });
    if (!isRevoked) continue;
    live.delete(id);
    if (isRole)
      await operator("auth.role_assignments.revoke", { account_id, role_assignment_id: id });
    else await operator("auth.authorizations.revoke", { account_id, authorization_id: id });
  }
  return [...live.values()];
}

function verdict(grants, type) {
  if (grants.some(({ key }) => READS[key].includes(type))) return "allowed";
  return grants.length > 0 ? "permission_denied" : "not_found";
}

const reaching = (grants, node) => grants.filter((grant) => node.lineage.includes(grant.node.id));

/** The ids on all pages and the totals that they tell, or the refusal. */
async function listed(agent, type, values) {
  const ids = [];
  const totals = new Set();
  for (let page = 1; ; page++) {
    const reply = await agent
      .call(`${PLURALS[type]}.list`, { ...values, page, page_size: 2 })
      .catch((error) => error);
    if (reply.code) return reply.code;
    ids.push(...reply.items.map(({ id }) => id));
    totals.add(reply.total);
    if (reply.items.length < 2) return { ids, totals: [...totals] };
  }
}

test("get, list and total agree with the model", { timeout: 120_000 }, async () => {
  const seen = new Set();
  const plans = fc.array(grantPlan, { minLength: 2, maxLength: 8 });
  const property = fc.asyncProperty(forest, plans, async (shapes, grantPlans) => {
    const nodes = await build(shapes);
    const accounts = nodes.filter(({ type }) => type === "account");
    const { agent, holders } = await addHolders(accounts[0].id);
    const grants = await applyGrants(grantPlans, nodes, holders);

    for (const node of nodes) {
      const { type, id, account_id } = node;
      const values = { ...(account_id && { account_id }), [ID_ARGUMENTS[type]]: id };
      const got = await agent.call(`${PLURALS[type]}.get`, values).then(
        () => "allowed",
        ({ code }) => code,
      );
      expect(got, type).toBe(verdict(reaching(grants, node), type));
      seen.add(`${type} ${got}`);
    }

    function pageOf(type, among) {
      const ids = among
        .filter((node) => node.type === type && verdict(reaching(grants, node), type) === "allowed")
        .map(({ id }) => id);
      return { ids, totals: [ids.length] };
    }
    for (const type of TYPES.slice(0, 2))
      expect(await listed(agent, type, {})).toEqual(pageOf(type, nodes));
    for (const account of accounts) {
      const inside = nodes.filter(({ account_id }) => account_id === account.id);
      const near = grants.filter(
        ({ node }) => inside.includes(node) || account.lineage.includes(node.id),
      );
      for (const type of TYPES.slice(2)) {
        const expected =
          verdict(near, type) === "allowed" ? pageOf(type, inside) : verdict(near, type);
        expect(await listed(agent, type, { account_id: account.id }), type).toEqual(expected);
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
  expect(seen.size, "each of three answers, at each level").toBe(15);
});
