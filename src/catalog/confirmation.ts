import type { Db } from "../store/schema.ts";

/**
 * A question put to someone with no login, through a one-time link. Each method gives the sentence
 * to show, or nothing when the token is unknown, used or expired.
 */
export interface Confirmation {
  readonly path: string;
  readonly title: string;
  /** Changes nothing, since mail scanners open links. */
  ask(db: Db, token: string): Promise<string | undefined>;
  confirm(db: Db, token: string, requestId: string): Promise<string | undefined>;
}
