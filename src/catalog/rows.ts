/** The part of the store that the folders above the catalog work with. */
export { inBatches, insertAll } from "../store/batches.ts";
export { compileOnce } from "../store/compile-once.ts";
export { CommitInDoubt } from "../store/failures.ts";
export { enqueue } from "../store/job-queue.ts";
export { lock, lockAccount } from "../store/locks.ts";
export { MailDirectory } from "../store/mail-directory.ts";
export {
  hashChosenPassword,
  hashGeneratedPassword,
  passwordMatches,
} from "../store/password-hashes.ts";
export type { Db, Row, Schema } from "../store/schema.ts";
export { effectiveLimit, type Lineage, limitsAlong, lowestOf } from "../store/send-limits.ts";
export { newId, now, secondsFromNow, stamps } from "../store/stamps.ts";
export type { Store } from "../store/store.ts";
