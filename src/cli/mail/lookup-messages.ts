import type { LoginEndpoint } from "../../mailplane/lookups.ts";
import type { SystemUser } from "../../mailplane/servers/system.ts";
import type { KeyLocation } from "../../store/open-keyring.ts";
import type { StoreLocation } from "../../store/open-store.ts";

// What `mail serve`, which is root, and its lookup process, which is not, say to each other.

/** The first message. It holds secrets, which is why it is no argument. */
export interface LookupSettings extends StoreLocation, KeyLocation {
  readonly logLevel: string;
  readonly user: SystemUser;
  /** Whether that user owns the data folder. If not, root does. */
  readonly ownsData: boolean;
}

export interface Removed {
  readonly mailboxId: string;
  readonly failure?: string;
}

/** The answer names those that are revoked. */
export interface OpenSessions {
  readonly sessions: readonly string[];
}

export type FromLookups =
  | { readonly ready: LoginEndpoint }
  | { readonly failed: string }
  | { readonly revoked: readonly string[] }
  | { readonly removeMailOf: string };
