import { ApiError, unavailable } from "../errors/api-error.ts";

const MB = 1024 * 1024;

const TOTAL_BYTES = 128 * MB;
const CALLER_BYTES = 48 * MB;
/** For all who have shown no token, together. */
const STRANGER_BYTES = 8 * MB;

/** Counts the bytes of the request bodies that are arriving, queued or being worked on. */
export class BodyBudget {
  readonly #byCaller = new Map<string | undefined, number>();
  #total = 0;

  /** Throws if there is no room. */
  take(caller: string | undefined, bytes: number): void {
    const own = (this.#byCaller.get(caller) ?? 0) + bytes;
    if (own > (caller ? CALLER_BYTES : STRANGER_BYTES)) {
      throw new ApiError("rate_limited", "Too many large requests are under way at once.", {
        hint: "Send this one when another has been answered.",
        retryAfterSeconds: 1,
      });
    }
    if (this.#total + bytes > TOTAL_BYTES) {
      throw unavailable("The server has all the large requests that it can hold. Try again.");
    }
    this.#byCaller.set(caller, own);
    this.#total += bytes;
  }

  giveBack(caller: string | undefined, bytes: number): void {
    const own = (this.#byCaller.get(caller) ?? 0) - bytes;
    if (own > 0) this.#byCaller.set(caller, own);
    else this.#byCaller.delete(caller);
    this.#total -= bytes;
  }
}
