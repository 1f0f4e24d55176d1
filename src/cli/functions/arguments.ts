import { type Command, Option } from "commander";
import { UsageError } from "../failures.ts";
import { readAs } from "../settings.ts";
import { readBytes, readText } from "../terminal/input.ts";
import { trueOrFalse } from "../value-readers.ts";
import { type ArgumentEntry, type ArgumentKind, dashed } from "./manifest.ts";

interface Notation {
  readonly takes: string;
  readonly note?: string;
  read(text: string, flag: string): unknown;
}

const NOTATIONS: Record<ArgumentKind, Notation> = {
  text: { takes: "<text>", read: (text) => text },
  secret: {
    takes: "<secret>",
    note: "- reads it from stdin",
    read: async (text) => (text === "-" ? (await readText("-")).replace(/\r?\n$/, "") : text),
  },
  number: { takes: "<number>", read: (text, flag) => readAs(flag, text, decimal) },
  boolean: { takes: "[true|false]", read: (text, flag) => readAs(flag, text, trueOrFalse) },
  list: {
    takes: "<a,b,...>",
    note: "or JSON, or @FILE holding JSON",
    read: (text, flag) =>
      /^[[@]/.test(text) ? jsonOrFile(text, flag) : text.split(",").map((item) => item.trim()),
  },
  json: { takes: "<json>", note: "or @FILE holding it", read: jsonOrFile },
  file: { takes: "<file>", note: "give its path, or - for stdin", read: readBytes },
};

/** Every argument is a flag. Required ones may instead be given in order, without their flags. */
export function addArguments(command: Command, entries: readonly ArgumentEntry[]): void {
  for (const entry of entries) {
    const { takes, note } = NOTATIONS[entry.kind];
    const remarks = [entry.required && "required", note].filter(Boolean).join("; ");
    const help = remarks ? `${entry.description} (${remarks})` : entry.description;
    const option = new Option(`${flagOf(entry)} ${takes}`, help).argParser((text, earlier) => {
      if (earlier !== undefined) throw new UsageError(`${flagOf(entry)} is given twice.`);
      return text;
    });
    command.addOption(option.helpGroup("Arguments:"));
    if (entry.required) command.argument(`[${dashed(entry.name)}]`);
  }
}

/** The function's keyword arguments. A file is given as its bytes. */
export async function readArguments(
  command: Command,
  entries: readonly ArgumentEntry[],
): Promise<Record<string, unknown>> {
  const unnamed = [...command.args];
  const given = entries.flatMap((entry) => {
    const flagged = command.getOptionValue(new Option(flagOf(entry)).attributeName());
    const text = flagged ?? (entry.required ? unnamed.shift() : undefined);
    if (text !== undefined) return [{ entry, text: String(text) }];
    if (entry.required) throw new UsageError(`${flagOf(entry)} is required.`);
    return [];
  });
  if (unnamed.length > 0) throw new UsageError("An argument is given both in order and as a flag.");
  if (given.filter(({ entry, text }) => entry.kind !== "text" && /^@?-$/.test(text)).length > 1) {
    throw new UsageError("Only one argument can be read from stdin.");
  }

  const values: Record<string, unknown> = {};
  for (const { entry, text } of given) {
    values[entry.name] = await NOTATIONS[entry.kind].read(text, flagOf(entry));
  }
  return values;
}

export function flagOf({ name }: Pick<ArgumentEntry, "name">): string {
  return `--${dashed(name)}`;
}

function decimal(text: string): number {
  if (!/^-?\d{1,20}(\.\d+)?$/.test(text)) throw new UsageError("must be a number");
  return Number(text);
}

async function jsonOrFile(text: string, flag: string): Promise<unknown> {
  const source = text.startsWith("@") ? await readText(text.slice(1)) : text;
  try {
    return JSON.parse(source);
  } catch {
    throw new UsageError(`${flag} must be valid JSON, or @FILE for a file that holds it.`);
  }
}
