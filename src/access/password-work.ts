import { Semaphore } from "async-mutex";
import { unavailable } from "../errors/api-error.ts";

/** Half of Node's thread pool, which files and DNS lookups also use. */
const AT_ONCE = 2;
const MOST_WAITING = 100;

const turns = new Semaphore(AT_ONCE);
let unfinished = 0;

/** Runs Argon2 work that a stranger can ask for, a little at a time and with a bounded queue. */
export async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  if (unfinished >= AT_ONCE + MOST_WAITING) {
    throw unavailable("Too many logins are waiting. Try again shortly.");
  }
  unfinished++;
  try {
    return await turns.runExclusive(work);
  } finally {
    unfinished--;
  }
}
