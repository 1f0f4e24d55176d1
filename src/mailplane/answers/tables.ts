import { normaliseDomain, parseAddress } from "../../mail/names.ts";
import { route } from "../../mail/routing.ts";
import { MailDirectory } from "../../store/mail-directory.ts";
import type { Db } from "../../store/schema.ts";
import type { Table } from "../protocols/socketmap.ts";
import { forwardAddress, mailboxAddress } from "./internal-addresses.ts";
import type { Srs } from "./srs.ts";

export type TableName = "domains" | "recipients";

/** What Postfix asks while it receives. */
export function postfixTables(db: Db, srs: Srs): Record<TableName, Table> {
  const directory = new MailDirectory(db);
  return {
    async domains(key) {
      const name = normaliseDomain(key);
      return name && (await directory.domain(name)) && name;
    },

    async recipients(key) {
      const bouncedTo = srs.originalOf(key);
      const address = parseAddress(key);
      if (bouncedTo || !address) return bouncedTo;

      const { accepted, mailboxes, outside } = await route(directory, address);
      if (!accepted) return undefined;
      return [
        ...mailboxes.map(({ mailbox_id }) => mailboxAddress(mailbox_id)),
        ...outside.map((target) => forwardAddress({ target, via: address.domain })),
      ].join(",");
    },
  };
}
