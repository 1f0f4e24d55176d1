import { enqueue } from "../store/job-queue.ts";
import type { Db } from "../store/schema.ts";
import type { Services } from "./runtime.ts";

export interface Letter {
  readonly to: string;
  readonly subject: string;
  readonly text: string;
}

/** Sends a letter once this transaction commits. It waits sealed, since it may hold a one-time link. */
export function queueLetter(db: Db, { keyring }: Services, letter: Letter): Promise<void> {
  return enqueue(db, "letter.send", { sealed: keyring.seal(JSON.stringify(letter)) });
}
