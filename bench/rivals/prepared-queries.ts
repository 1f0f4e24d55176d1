import { DatabaseSync } from "@photostructure/sqlite";
import { hashSecret } from "../../src/access/tokens.ts";
import { type AccountRow, presentAccount } from "../../src/functions/accounts/account-rows.ts";

const ACCOUNTS = `
  select a.id, a.client_id, a.name, a.status, a.created_at, a.updated_at, c.name as client_name
  from accounts a join clients c on c.id = a.client_id`;

const GRANTED = `
  select resource_id from grants
  where subject_id = :subject and key = 'account.view' and revoked_at is null`;

const VISIBLE = `(a.client_id in (${GRANTED}) or a.id in (${GRANTED}))`;

/** Reads Boxwright's own database file, so that both have the same rows, indexes and tokens. */
export class PreparedQueries {
  readonly #statements;

  constructor(file: string) {
    const db = new DatabaseSync(file, { readOnly: true });
    this.#statements = {
      // Statements do not keep their database open.
      db,
      token: db.prepare(
        "select subject_id from tokens where hash = ? and (expires_at is null or expires_at > ?)",
      ),
      get: db.prepare(
        `${ACCOUNTS} where a.id = :id and exists (${GRANTED} and resource_id in (a.id, a.client_id))`,
      ),
      page: db.prepare(
        `${ACCOUNTS} where +${VISIBLE} order by a.created_at, a.id limit :size offset :skipped`,
      ),
      total: db.prepare(`select count(*) as total from accounts a where ${VISIBLE}`),
    };
  }

  subjectOf(token: string): string | undefined {
    return this.#statements.token.get(hashSecret(token), new Date().toISOString())?.subject_id;
  }

  get(subject: string, id: string): object {
    const row: AccountRow | undefined = this.#statements.get.get({ subject, id });
    if (!row) throw new Error("No such account.");
    return presentAccount(row);
  }

  list(subject: string, page: number, size: number): object {
    const rows = this.#statements.page.all({ subject, size, skipped: (page - 1) * size });
    const { total } = this.#statements.total.get({ subject });
    return { items: rows.map(presentAccount), page, page_size: size, total };
  }
}
