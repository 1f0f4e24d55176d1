import { claimFor } from "../catalog/idempotency.ts";
import type { Runtime } from "../catalog/runtime.ts";
import type { HostFunction } from "../python/contract.ts";
import { hostFunctions } from "./host-functions.ts";
import { claimRun } from "./idempotency/claim-run.ts";
import { KeyedRun } from "./idempotency/keyed-run.ts";
import { recordOfWrites } from "./idempotency/withhold-secrets.ts";
import { formatBytes, type Limits } from "./limits.ts";
import { ProgramRun } from "./program-run.ts";
import { fits } from "./reply/cut-json.ts";
import type { Report } from "./reply/report.ts";
import { writeReply } from "./reply/write-reply.ts";
import { type ExecuteRequest, parseRequest, type Requester } from "./request.ts";
import { type PoolFigures, SandboxPool } from "./sandbox/pool.ts";
import type { Ending } from "./sandbox/protocol.ts";
import { shortcut } from "./shortcut.ts";
import { limitExceeded } from "./stops.ts";

export interface Reply {
  readonly json: string;
  readonly failed: boolean;
}

/** Runs programs for every interface. */
export class CodeMode {
  readonly #runtime: Runtime;
  readonly #limits: Limits;
  readonly #functions: readonly HostFunction[];
  readonly #pool: SandboxPool;

  constructor(runtime: Runtime, limits: Limits) {
    this.#runtime = runtime;
    this.#limits = limits;
    this.#functions = hostFunctions(runtime.catalog);
    this.#pool = new SandboxPool(this.#functions, limits);
  }

  /** A program that fails still gets a reply. This throws when nothing was run, or a commit is in doubt. */
  async execute(given: unknown, sender: Requester): Promise<Reply> {
    const request = parseRequest(given, this.#limits);
    const requester = { ...sender, requestId: request.request_id ?? sender.requestId };
    const key = request.mode === "dry_run" ? undefined : request.idempotency_key;
    const report = await (key === undefined
      ? this.#run(request, requester)
      : this.#runOnce(key, request, requester));
    return { json: writeReply(report, requester.replyBytes), failed: report.error !== undefined };
  }

  figures(): PoolFigures {
    return this.#pool.figures();
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #run(request: ExecuteRequest, requester: Requester): Promise<Report> {
    const run = new ProgramRun({
      runtime: this.#runtime,
      limits: this.#limits,
      request,
      requester,
    });
    return run.finish(await this.#evaluate(run, request.code, requester));
  }

  async #runOnce(key: string, request: ExecuteRequest, requester: Requester): Promise<Report> {
    const runtime = this.#runtime;
    const same = JSON.stringify({ code: request.code, mode: request.mode });
    const claim = claimFor(runtime.services.keyring, requester.caller, key, same);
    const keyedRun = await claimRun(runtime.store, claim, requester);
    if (!(keyedRun instanceof KeyedRun)) {
      return { ...keyedRun, requestId: request.request_id ?? keyedRun.requestId };
    }

    const run = new ProgramRun({ runtime, limits: this.#limits, request, requester, keyedRun });
    const ending = await this.#evaluate(run, request.code, requester).catch(async (error) => {
      await keyedRun.release().catch(requester.logFault);
      throw error;
    });
    const report = await run.finish(ending).catch((error) => {
      keyedRun.letLapse();
      throw error;
    });
    const stored = run.heldSecret(ending) ? recordOfWrites(report, runtime.catalog) : report;
    // If this fails, repeats are answered from the journal, as after a crash.
    await keyedRun.finish(stored).catch(requester.logFault);
    return report;
  }

  async #evaluate(run: ProgramRun, source: string, requester: Requester): Promise<Ending> {
    const { sourceBytes } = this.#limits;
    if (!fits(source, sourceBytes)) {
      return { error: limitExceeded(`source (${formatBytes(sourceBytes)})`).error };
    }
    return (
      shortcut(source, this.#functions, run) ??
      this.#pool.lend(requester.caller.subjectId, requester.abandoned, (sandbox) =>
        run.runIn(sandbox),
      )
    );
  }
}
