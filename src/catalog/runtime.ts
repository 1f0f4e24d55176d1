import type { Resolver } from "node:dns/promises";
import type { Keyring } from "../store/keyring.ts";
import type { Store } from "../store/store.ts";
import type { CallCounts } from "./call-counts.ts";
import type { Catalog } from "./catalog.ts";
import type { FileTurns } from "./file-turns.ts";

/** What handlers may use besides the database. */
export interface Services {
  /** Where callers reach this server, without a trailing slash. */
  readonly publicUrl: string;
  /** The name that MX and SPF records point to. */
  readonly mailHost: string | undefined;
  /** Whether queued mail has a server to leave through. */
  readonly canSendMail: boolean;
  readonly dns: Resolver;
  /** The longest wait between two background checks of a domain. */
  readonly dnsCheckSeconds: number;
  readonly keyring: Keyring;
}

export interface Runtime {
  readonly catalog: Catalog;
  readonly store: Store;
  readonly services: Services;
  readonly calls: CallCounts;
  readonly files: FileTurns;
}
