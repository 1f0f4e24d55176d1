import type { HostFailure, HostFunction, Program, ProgramOutcome } from "../../python/contract.ts";
import type { FullSize } from "../reply/cut-json.ts";

// The server and a sandbox exchange lines: a JSON message, a tab, and a payload. The payload is JSON
// text that was made elsewhere, and is passed on without being parsed or escaped.

export interface Job {
  readonly program: Program;
  /** Where the sandbox may cut text short, since the server would use no more of it. */
  readonly printedBytes: number;
  readonly valueBytes: number;
}

export type ToSandbox =
  | { readonly kind: "functions"; readonly functions: readonly HostFunction[] }
  | ({ readonly kind: "run" } & Job)
  /** The payload is the call's result. */
  | { readonly kind: "result" }
  | { readonly kind: "failure"; readonly failure: HostFailure };

export type FromSandbox =
  | { readonly kind: "shapes-answer" }
  | { readonly kind: "print"; readonly text: string }
  /** The payload is the call's arguments. */
  | {
      readonly kind: "call";
      readonly name: string;
      readonly allPages: boolean;
      readonly line: number;
    }
  /** The payload is the program's value, if it has one. */
  | ({ readonly kind: "done"; readonly heapBytes: number } & Omit<Ending, "valueJson">);

export interface Ending extends ProgramOutcome {
  /** Set when `valueJson` was cut. */
  readonly fullSize?: FullSize;
}

export function encodeLine(message: ToSandbox | FromSandbox, payload = ""): string {
  return `${JSON.stringify(message)}\t${payload}\n`;
}

/** Takes a line without its line break. */
export function decodeLine<Message>(line: string): [message: Message, payload: string] {
  const tab = line.indexOf("\t");
  return [JSON.parse(line.slice(0, tab)), line.slice(tab + 1)];
}

/** Gathers chunks of text into whole lines. */
export class LineSplitter {
  #unfinished = "";

  get unfinishedLength(): number {
    return this.#unfinished.length;
  }

  push(chunk: string): string[] {
    const lines = chunk.split("\n");
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop() ?? "";
    return lines;
  }
}
