import { z } from "zod";
import { across, on, operatorOnly } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { Empty, Id, Name, Time } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { now, type Row, stamps } from "../../catalog/rows.ts";
import { forgetResource } from "../mail/scopes.ts";
import { contains, named } from "../names.ts";
import { requireEmpty } from "../require-empty.ts";
import { requireUnusedId } from "./chosen-ids.ts";

const Client = z
  .strictObject({
    id: z.string().describe("The client's UUID"),
    name: z.string().describe("The client's name"),
    created_at: Time.describe("When it was added"),
    updated_at: Time.describe("When it last changed"),
  })
  .meta({ title: "Client" });

const ClientId = Id.describe("The client's UUID");

function presentClient({
  id,
  name,
  created_at,
  updated_at,
}: Row<"clients">): z.input<typeof Client> {
  return { id, name, created_at, updated_at };
}

const getClient = query({
  name: "clients.get",
  summary: "Read one client.",
  route: "GET /v1/public/clients/{client_id}",
  access: on("client", "client_id", "client.view"),
  input: z.strictObject({ client_id: ClientId }),
  output: Client,
  example: { arguments: { client_id: "<client_id>" } },
  run: ({ target }) => presentClient(target),
});

const listClients = query({
  name: "clients.list",
  summary: "List the clients that you can see.",
  route: "GET /v1/public/clients",
  access: across("client", "client.view"),
  input: z.strictObject({
    ...pageArguments,
    search: z.string().max(200).optional().describe("Part of the name, in any case"),
  }),
  output: pageSchema(Client),
  example: { arguments: {} },
  run(context) {
    const { db, input, target: visible } = context;
    let from = db.selectFrom("clients").where(visible);
    if (input.search) from = from.where(contains("name_key", input.search));
    return pageOf(context, {
      table: "clients",
      from,
      select: (clients) => clients.selectAll(),
      present: (rows) => rows.map(presentClient),
    });
  },
});

const addClient = command({
  name: "clients.add",
  summary: "Add a client: a customer that owns accounts.",
  route: "POST /v1/public/clients",
  access: operatorOnly,
  input: z.strictObject({
    name: Name.describe("The client's name"),
    id: Id.optional().describe("A UUID to keep from another system"),
  }),
  output: Client,
  example: { arguments: { name: "Harbour Books" } },
  async run({ db, input }) {
    const client = { ...stamps(input.id), ...named(input.name) };
    await requireUnusedId(db, "clients", input.id);
    await db.insertInto("clients").values(client).execute();
    return presentClient(client);
  },
});

const updateClient = command({
  name: "clients.update",
  summary: "Rename a client.",
  route: "PATCH /v1/public/clients/{client_id}",
  access: on("client", "client_id", "client.manage"),
  input: z.strictObject({ client_id: ClientId, name: Name.optional().describe("The new name") }),
  output: Client,
  example: { arguments: { client_id: "<client_id>", name: "<customer> Group" } },
  async run({ db, input, target: client }) {
    if (input.name === undefined || input.name === client.name) return presentClient(client);
    const changes = { ...named(input.name), updated_at: now() };
    await db.updateTable("clients").set(changes).where("id", "=", client.id).execute();
    return presentClient({ ...client, ...changes });
  },
});

const deleteClient = command({
  name: "clients.delete",
  summary: "Delete a client that has no accounts.",
  route: "DELETE /v1/public/clients/{client_id}",
  access: on("client", "client_id", "client.manage"),
  input: z.strictObject({ client_id: ClientId }),
  output: Empty,
  example: { arguments: { client_id: "<client_id>" }, after: ["accounts.delete"] },
  destroys: () => 1,
  async run({ db, target: client }) {
    await requireEmpty("client", {
      account: db.selectFrom("accounts").where("client_id", "=", client.id),
    });
    await forgetResource(db, "client", client.id);
    await db.deleteFrom("clients").where("id", "=", client.id).execute();
    return {};
  },
});

export const clientFunctions = [getClient, listClients, addClient, updateClient, deleteClient];
