import { sql } from "kysely";
import { z } from "zod";
import { type Condition, EVERY_ROW } from "../../access/visibility.ts";
import { type Access, on } from "../../catalog/access-rules.ts";
import { command, query } from "../../catalog/declare.ts";
import { AccountId, Empty, Id, Name } from "../../catalog/fields.ts";
import { pageArguments, pageOf, pageSchema } from "../../catalog/paging.ts";
import { type Db, now, type Row, stamps } from "../../catalog/rows.ts";
import { notFound } from "../../errors/api-error.ts";
import { DomainReference } from "../mail/fields.ts";
import { named } from "../names.ts";
import { presentTag } from "./domain-rows.ts";
import { Tag } from "./shapes.ts";
import { requireFreeName } from "./unique-names.ts";

const TagName = Name.describe("A name that no other tag of the account has");
const details = {
  color_hex: z
    .string()
    .regex(/^#([0-9a-f]{3}){1,2}$/i, "must be a colour such as #2F855A")
    .optional()
    .describe("Its colour, such as #2F855A"),
  description: z.string().trim().max(1000).optional().describe("What it is for"),
};
const oneTag = { account_id: AccountId, tag_id: Id.describe("The tag's UUID") };
const exampleTag = { account_id: "<account_id>", tag_id: "<tag_id>" };

const managingTags = on("account", "account_id", "tag.manage");

/** A grant on the account shows all its tags, and one on a part of it the tags used there. */
const viewingTags: Access<Condition> = {
  ...on("account", "account_id", "tag.view"),
  async check({ input, guard }) {
    if (await guard.requireWithin(String(input.account_id), "tag.view")) return EVERY_ROW;
    return sql`tags.id in (select tag_id from domain_tags join domains on domains.id = domain_id
      where ${guard.visible("domain", "tag.view")})`;
  },
};

async function findTag(
  db: Db,
  { account_id, tag_id }: { account_id: string; tag_id: string },
  visible = EVERY_ROW,
): Promise<Row<"tags">> {
  const tag = await db
    .selectFrom("tags")
    .selectAll()
    .where("id", "=", tag_id)
    .where("account_id", "=", account_id)
    .where(visible)
    .executeTakeFirst();
  if (!tag) throw notFound("tag");
  return tag;
}

const add = command({
  name: "tags.add",
  summary: "Add a tag, for labelling an account's domains.",
  route: "POST /v1/public/accounts/{account_id}/tags",
  access: managingTags,
  input: z.strictObject({ account_id: AccountId, tag_name: TagName, ...details }),
  output: Tag,
  example: {
    arguments: { account_id: "<account_id>", tag_name: "Warming up", color_hex: "#DD6B20" },
    gives: { tag_id: "id" },
  },
  async run({ db, input: { account_id, tag_name, color_hex = null, description } }) {
    const given = { ...named(tag_name), color_hex, description: description || null };
    const tag = { ...stamps(), account_id, ...given };
    await requireFreeName(db, "tags", tag);
    await db.insertInto("tags").values(tag).execute();
    return presentTag(tag);
  },
});

const get = query({
  name: "tags.get",
  summary: "Read one tag.",
  route: "GET /v1/public/accounts/{account_id}/tags/{tag_id}",
  access: viewingTags,
  input: z.strictObject(oneTag),
  output: Tag,
  example: { arguments: exampleTag },
  run: async ({ db, input, target: visible }) => presentTag(await findTag(db, input, visible)),
});

const list = query({
  name: "tags.list",
  summary: "List an account's tags, oldest first.",
  notes: "With a grant on only some workspaces or domains, you see the tags that they carry.",
  route: "GET /v1/public/accounts/{account_id}/tags",
  access: viewingTags,
  input: z.strictObject({ account_id: AccountId, ...pageArguments }),
  output: pageSchema(Tag),
  example: { arguments: { account_id: "<account_id>" }, after: ["tags.add"] },
  run(context) {
    const { db, input, target: visible } = context;
    return pageOf(context, {
      table: "tags",
      from: db.selectFrom("tags").where("account_id", "=", input.account_id).where(visible),
      select: (tags) => tags.selectAll(),
      present: (rows) => rows.map(presentTag),
    });
  },
});

const update = command({
  name: "tags.update",
  summary: "Change a tag's name, colour or description.",
  notes: "An empty description removes it.",
  route: "PATCH /v1/public/accounts/{account_id}/tags/{tag_id}",
  access: managingTags,
  input: z.strictObject({ ...oneTag, tag_name: TagName.optional(), ...details }),
  output: Tag,
  example: { arguments: { ...exampleTag, description: "At most 20 messages a day" } },
  async run({ db, input }) {
    const tag = await findTag(db, input);
    const changes = {
      ...named(input.tag_name ?? tag.name),
      color_hex: input.color_hex ?? tag.color_hex,
      description: (input.description ?? tag.description) || null,
      updated_at: now(),
    };
    await requireFreeName(db, "tags", { ...tag, ...changes });
    await db.updateTable("tags").set(changes).where("id", "=", tag.id).execute();
    return presentTag({ ...tag, ...changes });
  },
});

const remove = command({
  name: "tags.delete",
  summary: "Delete a tag, taking it off every domain.",
  route: "DELETE /v1/public/accounts/{account_id}/tags/{tag_id}",
  access: managingTags,
  input: z.strictObject(oneTag),
  output: Empty,
  example: { arguments: exampleTag },
  destroys: () => 1,
  async run({ db, input }) {
    const tag = await findTag(db, input);
    await db.deleteFrom("tags").where("id", "=", tag.id).execute();
    return {};
  },
});

const taggingDomain = {
  access: on("domain", "domain", "tag.manage"),
  input: z.strictObject({ ...oneTag, domain: DomainReference }),
  example: { arguments: { ...exampleTag, domain: "<domain>" } },
};

const assign = command({
  name: "tags.domains.assign",
  summary: "Put a tag on a domain, unless it is there already.",
  route: "POST /v1/public/accounts/{account_id}/tags/{tag_id}/domains",
  ...taggingDomain,
  output: Tag,
  async run({ db, input, target: domain }) {
    const tag = await findTag(db, input);
    await db
      .insertInto("domain_tags")
      .values({ domain_id: domain.id, tag_id: tag.id })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return presentTag(tag);
  },
});

const unassign = command({
  name: "tags.domains.unassign",
  summary: "Take a tag off a domain, if it is there.",
  route: "DELETE /v1/public/accounts/{account_id}/tags/{tag_id}/domains/{domain}",
  ...taggingDomain,
  output: Empty,
  async run({ db, input, target: domain }) {
    const tag = await findTag(db, input);
    await db
      .deleteFrom("domain_tags")
      .where("domain_id", "=", domain.id)
      .where("tag_id", "=", tag.id)
      .execute();
    return {};
  },
});

export const tagFunctions = [add, get, list, update, remove, assign, unassign];
