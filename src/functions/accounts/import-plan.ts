import { type Caller, isOperator } from "../../access/caller.ts";
import { Id } from "../../catalog/fields.ts";
import { type Row, stamps } from "../../catalog/rows.ts";
import { ApiError } from "../../errors/api-error.ts";
import { type Parsed, type Place, repeatOf } from "../csv/import-report.ts";
import { named, nameKey } from "../names.ts";
import { type AccountChanges, type AccountRow, changesTo } from "./account-rows.ts";
import { idNotYours } from "./chosen-ids.ts";
import type { AccountCells, StoredAccounts } from "./import-lookup.ts";

/** Decides what each row of a file does, writing nothing. A bad row throws and adds nothing. */
export class ImportPlan {
  readonly newClients = new Map<string, Row<"clients">>();
  readonly created: Row<"accounts">[] = [];
  readonly updated: { account: AccountRow; changes: AccountChanges }[] = [];
  unchanged = 0;

  readonly #stored: StoredAccounts;
  readonly #caller: Caller;
  readonly #rowsById = new Map<string, Place>();
  readonly #rowsByName = new Map<string, Parsed<AccountCells>>();

  constructor(stored: StoredAccounts, caller: Caller) {
    this.#stored = stored;
    this.#caller = caller;
  }

  add(row: Parsed<AccountCells>): void {
    const { values } = row;
    const account = this.#match(values);
    const id = account?.id ?? values.id;
    const name = `${this.#clientKey(values.client)}\n${nameKey(values.name)}`;

    // Two rows may share a name only if ids tell them apart.
    const namesake = this.#rowsByName.get(name);
    if (namesake && !(namesake.values.id && values.id)) throw repeatOf(namesake);
    const earlier = id && this.#rowsById.get(id);
    if (earlier) throw repeatOf(earlier);

    if (account) this.#update(account, values);
    else this.#create(values);
    this.#rowsByName.set(name, row);
    if (id) this.#rowsById.set(id, row);
  }

  #match(values: AccountCells): AccountRow | undefined {
    const byId = values.id && this.#stored.withId(values.id);
    if (byId) return byId;
    const [byName, another] = this.#stored.withName(values);
    if (values.id && !isOperator(this.#caller)) throw idNotYours();
    if (values.id && byName) {
      throw new ApiError("conflict", `an account of this name has another id, ${byName.id}`);
    }
    if (another) throw new ApiError("conflict", "several accounts have this name; give its id");
    return byName;
  }

  /** The same for a client's name and its id. */
  #clientKey(cell: string): string {
    const [only, another] = this.#stored.clientsCalled(cell);
    return only && !another ? only.id : nameKey(cell);
  }

  #update(account: AccountRow, { id, client: cell, name, status }: AccountCells): void {
    const client = this.#stored.clientsCalled(cell).find(({ id }) => id === account.client_id);
    if (!client) {
      const message = `the account belongs to "${account.client_name}", and cannot change client`;
      throw new ApiError("conflict", message);
    }
    // A row matched by name, in whatever case, does not rename.
    const changes = changesTo(account, { name: id ? name : undefined, status });
    if (!changes) {
      this.unchanged++;
      return;
    }
    const mayChangeAll = client.manageable || (this.#caller.isSuperAdmin && !changes.status);
    if (!mayChangeAll && (changes.status || account.status !== "active")) {
      const message = "this change needs account.manage on the client";
      throw new ApiError("permission_denied", message);
    }
    this.updated.push({ account, changes });
  }

  #create({ id, client, name, status = "active" }: AccountCells): void {
    const client_id = this.#clientFor(client);
    this.created.push({ ...stamps(id), ...named(name), client_id, status });
  }

  #clientFor(cell: string): string {
    const [known, another] = this.#stored.clientsCalled(cell).filter((one) => one.manageable);
    if (another) throw new ApiError("conflict", "several clients have this name; give its id");
    if (known) return known.id;
    if (!isOperator(this.#caller) || Id.safeParse(cell).success) {
      throw new ApiError("not_found", `there is no client "${cell}" that you can add accounts to`);
    }
    const client = this.newClients.get(nameKey(cell)) ?? { ...stamps(), ...named(cell) };
    this.newClients.set(client.name_key, client);
    return client.id;
  }
}
