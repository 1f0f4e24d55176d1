import { HeldTransaction } from "../catalog/held-transaction.ts";
import { CommitInDoubt } from "../catalog/rows.ts";
import type { Runtime } from "../catalog/runtime.ts";
import { ApiError } from "../errors/api-error.ts";
import type { HostAnswer, HostCall, ProgramError } from "../python/contract.ts";
import type { KeyedRun } from "./idempotency/keyed-run.ts";
import { formatBytes, type Limits } from "./limits.ts";
import { ProgramCalls } from "./program-calls.ts";
import { type CutJson, cutJson, cutText, type FullSize } from "./reply/cut-json.ts";
import { NO_VALUE, type Report } from "./reply/report.ts";
import { writeReply } from "./reply/write-reply.ts";
import type { ExecuteRequest, Requester } from "./request.ts";
import type { Ending } from "./sandbox/protocol.ts";
import type { ProgramHost, Sandbox } from "./sandbox/sandbox.ts";
import { Session } from "./session.ts";
import { limitExceeded, Stop } from "./stops.ts";

export interface RunSetting {
  readonly runtime: Runtime;
  readonly limits: Limits;
  readonly request: ExecuteRequest;
  readonly requester: Requester;
  readonly keyedRun?: KeyedRun;
}

/** The server's side of one program: its clock, its output, its transaction and its report. */
export class ProgramRun implements ProgramHost {
  readonly calls: ProgramCalls;

  readonly #setting: RunSetting;
  readonly #transaction: HeldTransaction | undefined;
  readonly #session: Session | undefined;
  readonly #timers: NodeJS.Timeout[] = [];
  #sandbox: Sandbox | undefined;
  #stdout = "";
  #printedBytes = 0;
  #shapesAnswer = false;

  constructor(setting: RunSetting) {
    const { runtime, limits, request, requester, keyedRun } = setting;
    const { mode, session_id, max_deletes: maxDeletes = limits.deletes } = request;
    this.#setting = setting;
    if (mode !== "sequential") {
      this.#transaction = new HeldTransaction(runtime.store, {
        caller: requester.caller.subjectId,
        dryRun: mode === "dry_run",
        onOpen: () => this.#stopAfter(limits.transactionSeconds, "time in a transaction"),
      });
    }
    if (session_id) {
      this.#session = new Session(runtime.store, requester.caller.credentialId, session_id);
    }
    const transaction = this.#transaction;
    this.calls = new ProgramCalls({
      runtime,
      limits,
      requester,
      maxDeletes,
      transaction,
      keyedRun,
    });
  }

  call(call: HostCall): Promise<HostAnswer> {
    return this.calls.make(call);
  }

  print(text: string): void {
    const { printedBytes } = this.#setting.limits;
    const room = printedBytes - this.#printedBytes;
    this.#printedBytes += Buffer.byteLength(text);
    if (this.#printedBytes <= printedBytes) {
      this.#stdout += text;
      return;
    }
    this.#stdout += cutText(text, room);
    throw limitExceeded(`printed text (${formatBytes(printedBytes)})`);
  }

  shapesAnswer(): void {
    this.#shapesAnswer = true;
  }

  /** Throws only if the program did not start. */
  async runIn(sandbox: Sandbox): Promise<Ending> {
    const { limits, request, requester } = this.#setting;
    const { nesting, memoryBytes, keptBytes, printedBytes } = limits;
    const variables = await this.#session?.load();
    const program = {
      source: request.code,
      limits: { nesting, memoryBytes, keptBytes },
      variables,
    };

    const abandoned = requester.abandoned();
    abandoned.throwIfAborted();
    const onAbandoned = () => this.#stop(abandoned.reason);
    abandoned.addEventListener("abort", onAbandoned);
    this.#sandbox = sandbox;
    this.#stopAfter(limits.runSeconds, "time");
    try {
      return await sandbox.run({ program, printedBytes, valueBytes: requester.replyBytes }, this);
    } catch (error) {
      return { error: this.toProgramError(error) };
    } finally {
      abandoned.removeEventListener("abort", onAbandoned);
      for (const timer of this.#timers) clearTimeout(timer);
    }
  }

  /** Commits or rolls back, keeps the variables, and says what happened. */
  async finish(ending: Ending): Promise<Report> {
    const { mode } = this.#setting.request;
    const draft = this.#draft(ending);
    const error = await this.#settle(
      ending.error ?? this.#refuseCutExport(ending, draft) ?? this.#refuseLargeSession(ending),
    );
    const isUndone = mode === "dry_run" || (mode === "atomic" && !!error);
    if (isUndone) this.calls.log.markWrites(mode === "atomic" ? "rolled_back" : "simulated");
    return {
      ...draft,
      value: error ? NO_VALUE : draft.value,
      error,
      variablesNotKept: await this.#keep(ending, !isUndone && !this.heldSecret(ending)),
    };
  }

  /** The report at its longest, should the program count as completed. */
  #draft(ending: Ending): Report {
    const { request, requester } = this.#setting;
    const isShaped = this.#shapesAnswer || this.#stdout !== "";
    const isBrief = request.responses ? request.responses === "brief" : isShaped;
    if (isBrief) this.calls.log.forgetResults();
    return {
      requestId: requester.requestId,
      isBrief,
      value: this.#valueOf(ending),
      stdout: this.#stdout,
      calls: this.calls.log.calls,
      error: undefined,
      variablesNotKept: ending.kept && lostIfUnsaved(ending.kept),
    };
  }

  /** A program that failed early may hold a password that it never got as far as passing. */
  heldSecret({ error }: Pick<Ending, "error">): boolean {
    const { runtime, request } = this.#setting;
    if (this.calls.handledSecret || !error) return this.calls.handledSecret;
    return runtime.catalog.functions.some(
      ({ name, secrets, input }) =>
        request.code.includes(name) && secrets?.some((secret) => secret in input.shape),
    );
  }

  toProgramError(thrown: unknown): ProgramError {
    if (thrown instanceof Stop) return thrown.error;
    this.#setting.requester.logFault(thrown);
    const { code, message } = ApiError.from(thrown);
    return { code, type: "Interrupted", message, line: null };
  }

  #stopAfter(seconds: number, limit: string): void {
    if (!this.#sandbox) return;
    const stop = () => this.#stop(limitExceeded(`${limit} (${seconds} s)`));
    this.#timers.push(setTimeout(stop, seconds * 1000));
  }

  #stop(stop: Stop): void {
    this.calls.stop = stop;
    this.#sandbox?.kill(stop);
  }

  #valueOf({ valueJson, fullSize, error }: Ending): CutJson {
    if (valueJson !== undefined) return { json: valueJson, fullSize };
    const json = error ? undefined : this.calls.log.lastResultJson;
    return json === undefined ? NO_VALUE : cutJson(json, this.#setting.requester.replyBytes);
  }

  /** Part of a CSV file reads like the whole of a smaller one, so it is never given. */
  #refuseCutExport({ valueJson }: Ending, draft: Report): ProgramError | undefined {
    if (valueJson !== undefined || !this.calls.endedInExport) return undefined;
    const { truncated } = JSON.parse(writeReply(draft, this.#setting.requester.replyBytes));
    const fullSize: FullSize | undefined = truncated?.last_value;
    if (!fullSize) return undefined;
    return {
      code: "too_large",
      type: "ApiError",
      message: `The export takes ${fullSize.bytes} bytes, which is too large for a reply.`,
      line: null,
      hint: "Work on it inside the program, or download it over REST or with the command line.",
    };
  }

  /** Only a caller who asked for variables to be kept is failed when they cannot be. */
  #refuseLargeSession(ending: Ending): ProgramError | undefined {
    const { limits, request, requester } = this.#setting;
    if (!ending.kept?.isOverLimit || requester.isSessionMadeUp) return undefined;
    if (request.mode === "dry_run" || this.heldSecret(ending)) return undefined;
    return limitExceeded(
      `variables kept in a session (${formatBytes(limits.keptBytes)})`,
      "Remove large variables with del before the last line, or send no session_id.",
    ).error;
  }

  /**
   * Ends the transaction, if there is one. A commit that fails becomes the program's error. One that
   * went unanswered is thrown, since no report could say truly what became of the writes.
   */
  async #settle(error: ProgramError | undefined): Promise<ProgramError | undefined> {
    try {
      await this.#transaction?.finish(!error);
      return error;
    } catch (failure) {
      if (failure instanceof CommitInDoubt) throw failure;
      return error ?? this.toProgramError(failure);
    }
  }

  /** Returns the names of the variables that were left out. */
  async #keep({ kept }: Ending, mayKeep: boolean): Promise<readonly string[] | undefined> {
    if (!kept) return undefined;
    try {
      if (mayKeep) {
        await this.#session?.save(kept.encoded);
        return kept.notKept;
      }
    } catch (error) {
      this.#setting.requester.logFault(error);
    }
    return lostIfUnsaved(kept);
  }
}

function lostIfUnsaved({ changed, notKept }: NonNullable<Ending["kept"]>): string[] {
  return [...changed, ...notKept];
}
