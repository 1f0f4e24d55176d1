import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { unavailable } from "../../errors/api-error.ts";
import { nextTurn } from "../../overload/turns.ts";
import type { HostAnswer, HostCall, HostFunction } from "../../python/contract.ts";
import { formatBytes, type Limits, LONGEST_REPLY_BYTES } from "../limits.ts";
import { limitExceeded, memoryExceeded } from "../stops.ts";
import { launch } from "./launch.ts";
import {
  decodeLine,
  type Ending,
  encodeLine,
  type FromSandbox,
  type Job,
  LineSplitter,
} from "./protocol.ts";
import { stayAwake } from "./stay-awake.ts";

const OUT_OF_MEMORY = /out of memory|\bOOM\b|allocation failed|invalid (array|size)|bad_alloc/i;
const LARGEST_ARGUMENTS_BYTES = 20 * 1024 * 1024;

/** The server's side of a running program. What a method throws ends the program. */
export interface ProgramHost {
  call(call: HostCall): Promise<HostAnswer>;
  print(text: string): void;
  /** Told, before any call, that the program ends in a value of its own. */
  shapesAnswer(): void;
}

interface Run {
  readonly host: ProgramHost;
  resolve(ending: Ending): void;
  reject(reason: unknown): void;
}

/** One child process, which runs one program at a time. */
export class Sandbox {
  /** Settles once the process has gone and all that it sent has been read. */
  readonly closed: Promise<void>;
  /** As of the end of its last program. */
  heapBytes = 0;

  readonly #child: ChildProcessWithoutNullStreams;
  readonly #limits: Limits;
  readonly #splitter = new LineSplitter();
  #run: Run | undefined;
  #callInFlight: Promise<void> | undefined;
  #end: { readonly reason: unknown } | undefined;
  #diagnostics = "";

  constructor(functions: readonly HostFunction[], limits: Limits) {
    this.#limits = limits;
    this.#child = launch(limits.memoryBytes);
    const { stdin, stdout, stderr } = this.#child;
    this.#child.on("error", (error) => this.kill(cannotRun(error)));
    if (this.#child.pid === undefined) throw unavailable("No sandbox could be started.");
    // A broken pipe means that the process has died, which `close` reports.
    stdin.on("error", () => {});
    stdout.setEncoding("utf8").on("data", (chunk: string) => this.#read(chunk));
    stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#diagnostics = (this.#diagnostics + text).slice(0, 4000);
    });
    this.closed = new Promise((resolve) => {
      this.#child.on("close", () => resolve(this.#afterClose()));
    });
    stdin.write(encodeLine({ kind: "functions", functions }));
  }

  get isAlive(): boolean {
    return this.#end === undefined;
  }

  /** Rejects, with the reason for it, only once the process is dead and no call is under way. */
  run(job: Job, host: ProgramHost): Promise<Ending> {
    if (this.#end) return Promise.reject(this.#end.reason);
    return new Promise((resolve, reject) => {
      this.#run = { host, resolve, reject };
      this.#child.stdin.write(encodeLine({ kind: "run", ...job }));
    });
  }

  kill(reason?: unknown): void {
    this.#end ??= { reason };
    this.#child.kill("SIGKILL");
  }

  #read(chunk: string): void {
    try {
      for (const line of this.#splitter.push(chunk)) this.#handle(...decodeLine<FromSandbox>(line));
      this.#checkLineLength();
    } catch (error) {
      this.kill(error);
    }
  }

  #checkLineLength(): void {
    const { keptBytes, printedBytes } = this.#limits;
    // Text can grow sixfold when it is escaped as JSON.
    const longestOther = LONGEST_REPLY_BYTES + 6 * Math.max(keptBytes, printedBytes);
    if (this.#splitter.unfinishedLength > Math.max(LARGEST_ARGUMENTS_BYTES, longestOther)) {
      throw argumentsTooLarge();
    }
  }

  #handle(message: FromSandbox, payload: string): void {
    const run = this.#run;
    if (!run) throw new Error("An idle sandbox sent a message.");
    if (message.kind === "print") {
      run.host.print(message.text);
    } else if (message.kind === "shapes-answer") {
      run.host.shapesAnswer();
    } else if (!this.isAlive) {
      // Of what a killed program had already sent, only its printed text counts.
    } else if (message.kind === "call") {
      if (payload.length > LARGEST_ARGUMENTS_BYTES) throw argumentsTooLarge().at(message.line);
      const { name, allPages, line } = message;
      this.#callInFlight = this.#answer(run.host, { name, allPages, line, argumentsJson: payload });
    } else {
      this.#run = undefined;
      this.heapBytes = message.heapBytes;
      run.resolve({ valueJson: payload || undefined, ...message });
    }
  }

  async #answer(host: ProgramHost, call: HostCall): Promise<void> {
    try {
      await nextTurn();
      const answer = await host.call(call);
      this.#child.stdin.write(
        "failure" in answer
          ? encodeLine({ kind: "failure", failure: answer.failure })
          : encodeLine({ kind: "result" }, answer.resultJson),
      );
      stayAwake();
    } catch (error) {
      this.kill(error);
    }
  }

  async #afterClose(): Promise<void> {
    this.#end ??= { reason: this.#causeOfDeath() };
    await this.#callInFlight;
    this.#run?.reject(this.#end.reason);
  }

  #causeOfDeath(): Error {
    if (OUT_OF_MEMORY.test(this.#diagnostics)) return memoryExceeded(this.#limits);
    const { signalCode, exitCode } = this.#child;
    return cannotRun(new Error(`Sandbox ended (${signalCode ?? exitCode}). ${this.#diagnostics}`));
  }
}

function argumentsTooLarge() {
  return limitExceeded(`one call's arguments (${formatBytes(LARGEST_ARGUMENTS_BYTES)})`);
}

function cannotRun(cause: unknown): Error {
  return unavailable("The sandbox stopped unexpectedly.", cause);
}
