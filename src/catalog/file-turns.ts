import { unavailable } from "../errors/api-error.ts";
import { FairQueue } from "../overload/fair-queue.ts";
import type { Call } from "./call.ts";
import type { CatalogFunction } from "./declare.ts";

export function takesFile(fn: CatalogFunction): boolean {
  return "csv" in fn.input.shape;
}

/** A file's rows take many times the memory of its text, so only two are worked on at once. */
export class FileTurns {
  readonly queue = new FairQueue({
    noun: "files",
    places: 2,
    placesOpenToAll: 1,
    waitingEach: 500,
    waitMs: 30_000,
    tooBusy: () => unavailable("The server is busy with other files. Try again shortly."),
  });

  async run<T>({ caller, program }: Call, work: () => Promise<T>): Promise<T> {
    // Those ahead may be waiting for this very transaction, and few can be open at once.
    if (program?.transaction?.isOpen) return work();
    await this.queue.enter(caller.subjectId);
    return work().finally(() => this.queue.leave(caller.subjectId));
  }
}
