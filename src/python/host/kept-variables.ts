/** A session's variables as text: a line of JSON for each, holding its name and its value. */
import type { Builtins } from "../check/uses.ts";
import type { ProgramOutcome } from "../contract.ts";
import type { Value } from "../runtime/index.ts";

import { HostGroup } from "./functions.ts";
import { type Encoded, NotKept, ValueDecoder, ValueEncoder } from "./kept-values.ts";

function linesOf(encoded: string): string[] {
  return encoded === "" ? [] : encoded.split("\n");
}

export function restoreVariables(encoded: string): Map<string, Value> {
  const decoder = new ValueDecoder();
  const entries = linesOf(encoded).map((line) => JSON.parse(line) as [string, Encoded]);
  return new Map(entries.map(([name, value]) => [name, decoder.decode(value)]));
}

function encodeLine(encoder: ValueEncoder, name: string, value: Value): string | undefined {
  try {
    return JSON.stringify([name, encoder.encode(value)]);
  } catch (thrown) {
    if (thrown instanceof NotKept) return undefined;
    throw thrown;
  }
}

export function keepVariables(
  globals: ReadonlyMap<string, Value>,
  before: string,
  builtins: Builtins,
  limitBytes: number,
): NonNullable<ProgramOutcome["kept"]> {
  const encoder = new ValueEncoder();
  const unchanged = new Set(linesOf(before));
  const kept = { lines: [] as string[], changed: [] as string[], notKept: [] as string[] };
  let room = limitBytes + 1;
  let isOverLimit = false;
  for (const [name, value] of globals) {
    const { objectCount } = encoder;
    encoder.room = room;
    const hidesGroup = builtins.get(name) instanceof HostGroup;
    const line = hidesGroup ? undefined : encodeLine(encoder, name, value);
    const bytes = line === undefined ? 0 : Buffer.byteLength(line) + 1;
    if (line === undefined || bytes > room) {
      isOverLimit ||= bytes > room || encoder.room < 0;
      encoder.forgetFrom(objectCount);
      kept.notKept.push(name);
      continue;
    }
    room -= bytes;
    kept.lines.push(line);
    if (!unchanged.has(line)) kept.changed.push(name);
  }
  const { lines, changed, notKept } = kept;
  return { encoded: lines.join("\n"), changed, notKept, isOverLimit };
}
