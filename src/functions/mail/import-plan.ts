import { z } from "zod";
import type { Capability } from "../../access/capabilities.ts";
import type { Guard } from "../../access/guard.ts";
import type { Resources } from "../../access/resources.ts";
import { type Db, inBatches } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { type Parsed, type Place, repeatOf } from "../csv/import-report.ts";
import {
  type AddressRow,
  addressesInUse,
  addressTaken,
  catchAllOf,
  catchAllTaken,
  isWildcard,
  MOST_ALIASES,
  newAlias,
  tooManyAliases,
} from "./address-book.ts";
import { AliasAddress, OwnAddress } from "./fields.ts";
import {
  type MailboxRow,
  newMailbox,
  PersonName,
  personColumns,
  splitAddress,
} from "./mailbox-rows.ts";

export const MailboxCells = z.strictObject({
  email: OwnAddress,
  first_name: PersonName.optional(),
  last_name: PersonName.optional(),
  aliases: z
    .string()
    .transform((cell) => cell.split(/[\s,;|]+/).filter(Boolean))
    .pipe(z.array(AliasAddress))
    .optional(),
});

type Cells = z.output<typeof MailboxCells>;
type Existing = Pick<MailboxRow, "id" | "account_id" | "first_name" | "last_name"> & {
  alias_count: number;
};

/** Decides what each row of a file does, writing nothing. A bad row throws and adds nothing. */
export class ImportPlan {
  readonly created: MailboxRow[] = [];
  readonly updated = new Map<string, Partial<MailboxRow>>();
  readonly aliases: AddressRow[] = [];
  unchanged = 0;

  readonly #db: Db;
  readonly #guard: Guard;
  readonly #accountId: string;
  readonly #mailboxes = new Map<string, Existing>();
  readonly #domains = new Map<string, Promise<Resources["domain"]>>();
  /** The mailbox that has each domain's catch-all, by the domain's id. */
  readonly #catchAlls = new Map<string, string | undefined>();
  readonly #rows = new Map<string, Place>();
  #inUse = new Map<string, Pick<AddressRow, "address" | "is_alias" | "mailbox_id">>();

  constructor(db: Db, guard: Guard, accountId: string) {
    this.#db = db;
    this.#guard = guard;
    this.#accountId = accountId;
  }

  /** Fetches, in batches, what is stored under the file's addresses. */
  async load(rows: readonly Cells[]): Promise<void> {
    const addresses = rows.flatMap(({ email, aliases = [] }) => [email, ...aliases]);
    this.#inUse = await addressesInUse(this.#db, this.#accountId, addresses);
    const ids = rows.flatMap(({ email }) => this.#inUse.get(email)?.mailbox_id ?? []);
    for await (const batch of inBatches(ids)) {
      const found = await this.#db
        .selectFrom("mailboxes")
        .select(["id", "account_id", "address", "first_name", "last_name"])
        .select((row) =>
          row
            .selectFrom("addresses")
            .select(row.fn.countAll<number>().as("count"))
            .whereRef("mailbox_id", "=", "mailboxes.id")
            .where("is_alias", "=", 1)
            .$asScalar()
            .$notNull()
            .as("alias_count"),
        )
        .where("id", "in", batch)
        .execute();
      for (const mailbox of found) this.#mailboxes.set(mailbox.address, mailbox);
    }
  }

  async add({ values, ...place }: Parsed<Cells>): Promise<void> {
    const { email } = values;
    const earlier = this.#rows.get(email);
    if (earlier) throw repeatOf(earlier);
    const domain = await this.#domainOf(email, "mailbox.create");

    const existing = this.#mailboxes.get(email);
    if (existing) await this.#update(existing, values);
    else await this.#create(domain, values);
    this.#rows.set(email, place);
  }

  async #create(domain: Resources["domain"], values: Cells): Promise<void> {
    const { email, first_name = "", last_name = "" } = values;
    const holder = this.#inUse.get(email);
    if (holder) throw addressTaken(holder);
    const mailbox = newMailbox(domain, splitAddress(email)[0], { first_name, last_name });
    const aliases = await this.#missingAliases({ ...mailbox, alias_count: 0 }, values);

    this.created.push(mailbox);
    this.#inUse.set(email, { address: email, is_alias: 0, mailbox_id: mailbox.id });
    this.#take(aliases);
  }

  async #update(mailbox: Existing, values: Cells): Promise<void> {
    const { first_name = mailbox.first_name, last_name = mailbox.last_name } = values;
    const isRenamed = first_name !== mailbox.first_name || last_name !== mailbox.last_name;
    if (isRenamed) await this.#domainOf(values.email, "mailbox.manage");
    const aliases = await this.#missingAliases(mailbox, values);

    if (!isRenamed && aliases.length === 0) this.unchanged++;
    else this.updated.set(mailbox.id, personColumns({ first_name, last_name }));
    this.#take(aliases);
  }

  async #missingAliases(mailbox: Existing, { email, aliases }: Cells): Promise<AddressRow[]> {
    const missing: AddressRow[] = [];
    for (const alias of new Set(aliases)) {
      const holder = this.#inUse.get(alias);
      if (alias === email || holder?.mailbox_id === mailbox.id) continue;
      const domain = await this.#domainOf(alias, "alias.manage");
      const catchAll = isWildcard(alias) ? await this.#catchAllIn(domain.id) : undefined;
      if (catchAll === mailbox.id) continue;
      if (catchAll) throw catchAllTaken();
      if (holder) throw addressTaken(holder);
      missing.push(newAlias(mailbox, domain.id, alias, isWildcard(alias)));
    }
    if (missing.length === 0) return missing;
    if (mailbox.alias_count + missing.length > MOST_ALIASES) throw tooManyAliases();
    await this.#domainOf(email, "alias.manage");
    return missing;
  }

  #take(aliases: readonly AddressRow[]): void {
    for (const alias of aliases) {
      this.aliases.push(alias);
      this.#inUse.set(alias.address, alias);
      if (alias.is_catch_all) this.#catchAlls.set(alias.domain_id, alias.mailbox_id);
    }
  }

  async #catchAllIn(domainId: string): Promise<string | undefined> {
    if (!this.#catchAlls.has(domainId)) {
      this.#catchAlls.set(domainId, (await catchAllOf(this.#db, domainId))?.mailbox_id);
    }
    return this.#catchAlls.get(domainId);
  }

  /** The address's domain, checked once for each capability however many rows name it. */
  #domainOf(address: string, capability: Capability): Promise<Resources["domain"]> {
    const [, name] = splitAddress(address);
    const key = `${capability} ${name}`;
    const domain = this.#domains.get(key) ?? this.#requireDomain(name, capability);
    this.#domains.set(key, domain);
    return domain;
  }

  async #requireDomain(name: string, capability: Capability): Promise<Resources["domain"]> {
    const reference = { type: "domain", key: name, accountId: this.#accountId } as const;
    if (await this.#guard.find(reference)) return this.#guard.require(reference, capability);
    throw new ApiError("not_found", `the account has no domain ${name}`);
  }
}
