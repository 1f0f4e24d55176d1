// The sandbox process. It blocks on its standard input, and never returns to the event loop.
import { readSync, writeSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { getHeapStatistics } from "node:v8";
import type { Host, Interpreter } from "../../python/contract.ts";
import { createInterpreter } from "../../python/index.ts";
import { cutJson } from "../reply/cut-json.ts";
import {
  decodeLine,
  encodeLine,
  type FromSandbox,
  type Job,
  LineSplitter,
  type ToSandbox,
} from "./protocol.ts";

const STDIN = 0;
const STDOUT = 1;

const chunk = Buffer.allocUnsafe(256 * 1024);
const decoder = new StringDecoder();
const splitter = new LineSplitter();
let lines: string[] = [];
/** Goes with the next message, to save waking the server for it. */
let unsent = "";

function receive(): [ToSandbox, string] {
  for (;;) {
    const line = lines.shift();
    if (line !== undefined) return decodeLine(line);
    const size = readSync(STDIN, chunk, 0, chunk.length, null);
    if (size === 0) process.exit();
    lines = splitter.push(decoder.write(chunk.subarray(0, size)));
  }
}

function send(message: FromSandbox, payload?: string): void {
  const bytes = Buffer.from(unsent + encodeLine(message, payload));
  unsent = "";
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(STDOUT, bytes, sent);
}

function run(interpreter: Interpreter, { program, printedBytes, valueBytes }: Job): void {
  const host: Host = {
    begin(endsInValue) {
      if (endsInValue) unsent = encodeLine({ kind: "shapes-answer" });
    },
    call({ argumentsJson, name, allPages, line }) {
      send({ kind: "call", name, allPages, line }, argumentsJson);
      const [answer, resultJson] = receive();
      return answer.kind === "failure" ? answer : { resultJson };
    },
    // Sent at once, so that it outlives a kill.
    print(text) {
      if (text) send({ kind: "print", text: text.slice(0, printedBytes + 1) });
    },
  };
  const { valueJson = "", error, kept } = interpreter.run(program, host);
  const heap = getHeapStatistics();
  const { json, fullSize } = cutJson(valueJson, valueBytes);
  send(
    {
      kind: "done",
      error,
      kept,
      fullSize,
      heapBytes: heap.total_physical_size + heap.external_memory,
    },
    json,
  );
}

let interpreter: Interpreter | undefined;
for (;;) {
  const [message] = receive();
  if (message.kind === "functions") interpreter = createInterpreter(message.functions);
  else if (message.kind === "run" && interpreter) run(interpreter, message);
  else throw new Error(`Unexpected message: ${message.kind}`);
}
