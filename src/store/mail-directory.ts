import { sql } from "kysely";
import { compileOnce } from "./compile-once.ts";
import type { Db, Row } from "./schema.ts";

// Every message costs several of these lookups, so each is compiled once and hits an index. The
// literals are there for the partial indexes, which a bound value would not match.

type Domain = Pick<Row<"domains">, "id" | "account_id" | "workspace_id" | "status">;
type Recipient = { mailbox_id: string; mailbox: string };
type Forward = Pick<Row<"forwarding">, "target" | "scope_type" | "state" | "active">;

const domains = (db: Db, name: string) =>
  db
    .selectFrom("domains")
    .select(["id", "account_id", "workspace_id", "status"])
    .where("name", "=", name);

const activeDomain = compileOnce((db, { name }: { name: string }) =>
  domains(db, name).where("status", "=", sql.lit("active")),
);

const accountDomain = compileOnce((db, values: { name: string; accountId: string }) =>
  domains(db, values.name).where("account_id", "=", values.accountId),
);

const recipients = (db: Db) =>
  db
    .selectFrom("addresses")
    .innerJoin("mailboxes", "mailboxes.id", "addresses.mailbox_id")
    // A pending domain's mailbox receives nothing, not even through an alias in a verified one.
    .innerJoin("domains", "domains.id", "mailboxes.domain_id")
    .where("domains.status", "=", "active")
    .select(["addresses.mailbox_id", "mailboxes.address as mailbox"]);

const owner = compileOnce((db, values: { accountId: string; address: string }) =>
  recipients(db)
    .where("addresses.account_id", "=", values.accountId)
    .where("addresses.address", "=", values.address),
);

const catchAll = compileOnce((db, { id }: { id: string }) =>
  recipients(db).where("addresses.domain_id", "=", id).where("is_catch_all", "=", sql.lit(1)),
);

const forwards = compileOnce((db, { id, workspace_id, account_id }: Omit<Domain, "status">) =>
  db
    .selectFrom("forwarding")
    .select(["target", "scope_type", "state", "active", "account_id"])
    .where("scope_id", "in", [id, workspace_id, account_id])
    .orderBy("id"),
);

/** Routing's view of the database: every active domain, or with `accountId` that account's own. */
export class MailDirectory {
  readonly #db: Db;
  readonly #accountId: string | undefined;

  constructor(db: Db, accountId?: string) {
    this.#db = db;
    this.#accountId = accountId;
  }

  async domain(name: string): Promise<Domain | undefined> {
    const accountId = this.#accountId;
    const [found] = await (accountId === undefined
      ? activeDomain(this.#db, { name })
      : accountDomain(this.#db, { name, accountId }));
    return found;
  }

  async owner(domain: Domain, address: string): Promise<Recipient | undefined> {
    const [found] = await owner(this.#db, { accountId: domain.account_id, address });
    return found;
  }

  async catchAll({ id }: Domain): Promise<Recipient | undefined> {
    const [found] = await catchAll(this.#db, { id });
    return found;
  }

  async forwards({ id, workspace_id, account_id }: Domain): Promise<Forward[]> {
    const found = await forwards(this.#db, { id, workspace_id, account_id });
    // An account's id can be chosen, so it could be the same as another's workspace or domain.
    return found.filter((forward) => forward.account_id === account_id);
  }
}
