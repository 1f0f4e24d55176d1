import type { Call, ProgramHooks } from "../catalog/call.ts";
import { CsvExport } from "../catalog/csv-export.ts";
import type { CatalogFunction } from "../catalog/declare.ts";
import { resultJson } from "../catalog/encoded-page.ts";
import type { HeldTransaction } from "../catalog/held-transaction.ts";
import { invoke } from "../catalog/invoke.ts";
import type { Runtime } from "../catalog/runtime.ts";
import { holdsSecret } from "../catalog/secrets.ts";
import { ApiError } from "../errors/api-error.ts";
import type { HostAnswer, HostCall } from "../python/contract.ts";
import { CallLog } from "./call-log.ts";
import { allPagesJson, DISCOVERY } from "./host-functions.ts";
import type { KeyedRun } from "./idempotency/keyed-run.ts";
import { type Limits, LONGEST_REPLY_BYTES } from "./limits.ts";
import type { Requester } from "./request.ts";
import { limitExceeded, memoryExceeded, Stop } from "./stops.ts";

const LONGEST_MESSAGE = 2000;

export interface CallSetting {
  readonly runtime: Runtime;
  readonly limits: Limits;
  readonly requester: Requester;
  readonly maxDeletes: number;
  readonly transaction: HeldTransaction | undefined;
  readonly keyedRun: KeyedRun | undefined;
}

/** Makes one program's calls, holds them to its limits, and logs them. */
export class ProgramCalls {
  readonly log: CallLog;
  handledSecret = false;
  /** Whether the last call that succeeded was a CSV export. */
  endedInExport = false;
  /** Set from outside to end a long `paginate`. */
  stop: Stop | undefined;

  readonly #setting: CallSetting;
  #destroyed = 0;

  constructor(setting: CallSetting) {
    this.#setting = setting;
    this.log = new CallLog(setting.requester.replyBytes);
  }

  /** Throws `Stop` for what the program may not catch. */
  async make(call: HostCall): Promise<HostAnswer> {
    const { limits, runtime } = this.#setting;
    if (this.log.calls.length >= limits.calls) {
      throw limitExceeded(`catalog calls (${limits.calls})`).at(call.line);
    }
    const fn = runtime.catalog.find(call.name);
    try {
      const given: unknown = JSON.parse(call.argumentsJson);
      const making = fn ? this.#invoke(fn, given, call.allPages) : this.#discover(call.name, given);
      return { resultJson: await making };
    } catch (error) {
      return this.#fail(call, fn?.writes ?? false, error);
    }
  }

  async #discover(name: string, given: unknown): Promise<string> {
    const { runtime, requester } = this.#setting;
    const discovery = DISCOVERY.get(name);
    if (!discovery) throw new Error(`The sandbox called ${name}, which was not offered.`);
    return this.#logRead(name, JSON.stringify(await discovery.run(runtime, requester, given)));
  }

  async #invoke(fn: CatalogFunction, given: unknown, allPages: boolean): Promise<string> {
    const { runtime, requester } = this.#setting;
    const { caller, requestId, via } = requester;
    const destroying = { count: 0 };
    const program = this.#hooks(fn, destroying);
    const call: Call = { caller, requestId, via, fn, arguments: given, program };
    this.handledSecret ||= holdsSecret(fn, given);
    if (allPages) return this.#logRead(fn.name, await this.#allPages(call));

    const result = await invoke(runtime, call);
    this.handledSecret ||= holdsSecret(fn, result);
    if (result instanceof CsvExport) {
      return this.#logRead(
        fn.name,
        JSON.stringify(await result.collect(LONGEST_REPLY_BYTES)),
        true,
      );
    }
    const json = resultJson(result);
    if (!fn.writes) return this.#logRead(fn.name, json);
    this.#destroyed += destroying.count;
    this.endedInExport = false;
    this.log.addWrite(fn, result, json);
    return json;
  }

  #hooks(fn: CatalogFunction, destroying: { count: number }): ProgramHooks {
    const { transaction, keyedRun, maxDeletes, limits } = this.#setting;
    return {
      transaction,
      beforeDestroying: (count) => {
        if (this.#destroyed + count > maxDeletes) throw tooManyDeletes(maxDeletes, limits);
        destroying.count = count;
      },
      alongside:
        keyedRun && ((db, result) => keyedRun.journal(db, this.log.calls.length, fn, result)),
    };
  }

  #allPages(call: Call): Promise<string> {
    const { runtime, limits } = this.#setting;
    return allPagesJson(runtime, call, (length) => {
      if (this.stop) throw this.stop;
      // The program would need the text, its parsed form and its own values at once.
      if (length > limits.memoryBytes / 4) {
        throw memoryExceeded(limits, "Give paginate a filter, or read one page at a time.");
      }
    });
  }

  #logRead(name: string, json: string, isExport = false): string {
    this.endedInExport = isExport;
    this.log.addRead(name, json);
    return json;
  }

  #fail({ name, line }: HostCall, isWrite: boolean, thrown: unknown): HostAnswer {
    const index = this.log.calls.length;
    if (thrown instanceof Stop) {
      const { code, message } = thrown.error;
      this.log.addFailure(name, isWrite, { code, message });
      throw new Stop({ ...thrown.error, index }, line);
    }
    const { code, message: whole, hint, errors, status } = ApiError.from(thrown);
    if (status >= 500) this.#setting.requester.logFault(thrown);
    const message = whole.slice(0, LONGEST_MESSAGE);
    this.log.addFailure(name, isWrite, { code, message, hint, errors: errors?.slice(0, 20) });
    return { failure: { code, message, hint, index } };
  }
}

function tooManyDeletes(maxDeletes: number, { deletesCeiling }: Limits): Stop {
  return limitExceeded(
    `deletes, revokes and replaced passwords (${maxDeletes})`,
    `If this many are meant, set max_deletes, up to ${deletesCeiling}.`,
  );
}
