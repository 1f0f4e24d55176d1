import type { Keyring } from "../../store/keyring.ts";
import type { Db } from "../../store/schema.ts";
import { findSigningKey } from "../../store/signing-keys.ts";
import type { Store } from "../../store/store.ts";
import {
  changes,
  type Filter,
  type Header,
  type MessageFilter,
  Refusal,
} from "../protocols/milter.ts";
import { Signer } from "./dkim.ts";
import { mailboxIdIn } from "./internal-addresses.ts";
import { type ActiveMailbox, activeMailbox, ownerOf } from "./mailboxes.ts";
import { countRecipients } from "./send-counts.ts";
import { mailboxOfSession } from "./sessions.ts";
import { soleAddress } from "./sole-address.ts";

const MOST_HEADER_BYTES = 512 * 1024;

/** Decides afresh for each message whether its login may send it, then signs and counts it. */
export function submissionFilter(store: Store, keyring: Keyring): Filter {
  return {
    // Postfix 3.7 reports any failed login as a wrong password, so an outage must show before that.
    connect: () => activeMailbox(store.reader, ""),

    async message({ login, sender }) {
      if (!login) throw new Refusal("530 5.7.0 Log in first.");
      const { id } = await requireLive(store.reader, login);
      if ((await ownerOf(store.reader, sender))?.id !== id) {
        throw new Refusal("553 5.7.1 The sender must be this mailbox's address or alias.");
      }
      return new Submission(store, keyring, login);
    },
  };
}

async function requireLive(db: Db, session: string): Promise<ActiveMailbox> {
  const mailbox = await mailboxOfSession(db, session);
  if (mailbox) return mailbox;
  throw new Refusal(
    "550 5.7.1 This mailbox is paused or deleted, its account is not active, or its password has changed.",
  );
}

class Submission implements MessageFilter {
  readonly #store: Store;
  readonly #keyring: Keyring;
  readonly #session: string;
  readonly #headers: Header[] = [];
  #headerBytes = 0;
  #recipients = 0;
  #signer: Signer | undefined;

  constructor(store: Store, keyring: Keyring, session: string) {
    this.#store = store;
    this.#keyring = keyring;
    this.#session = session;
  }

  recipient(): void {
    this.#recipients++;
  }

  header(header: Header): void {
    this.#headerBytes += header.name.length + header.value.length;
    if (this.#headerBytes > MOST_HEADER_BYTES) {
      throw new Refusal("552 5.3.4 The message's headers are too large.");
    }
    this.#headers.push(header);
  }

  async endOfHeaders(): Promise<void> {
    const domain = await this.#requireOwn("From");
    if (this.#valuesOf("Sender").length > 0) await this.#requireOwn("Sender");
    const key = await findSigningKey(this.#store.reader, this.#keyring, domain);
    if (!key) throw new Error(`${domain} has no signing key.`);
    this.#signer = new Signer(domain, key, this.#headers);
  }

  body(chunk: Buffer): void {
    this.#signer?.add(chunk);
  }

  async end(): Promise<Buffer[]> {
    if (!this.#signer) throw new Error("The message ended before its headers did.");
    const signature = await this.#signer.finish();
    await this.#store.write(async (db) =>
      countRecipients(db, await requireLive(db, this.#session), this.#recipients),
    );
    return [changes.prependHeader(signature)];
  }

  /** Gives the domain of the header's address. */
  async #requireOwn(name: string): Promise<string> {
    const [value = "", ...others] = this.#valuesOf(name);
    // Headers are held byte for byte, and a domain may be written in UTF-8.
    const address = soleAddress(Buffer.from(value, "latin1").toString());
    if (!address || others.length > 0) {
      throw new Refusal(`550 5.7.1 A message needs one ${name} header, with one address.`);
    }
    const owner = await ownerOf(this.#store.reader, address);
    if (owner && owner.id === mailboxIdIn(this.#session)) return owner.domain;
    throw new Refusal(`550 5.7.1 The ${name} header must be this mailbox's address or alias.`);
  }

  #valuesOf(name: string): string[] {
    return this.#headers
      .filter((header) => header.name.trim().toLowerCase() === name.toLowerCase())
      .map((header) => header.value);
  }
}
