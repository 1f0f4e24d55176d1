import { type Command, Option } from "commander";
import { UsageError } from "./failures.ts";

/** A flag and its variable. The key `dataDir` names both `--data-dir` and `BOXWRIGHT_DATA_DIR`. */
export interface Setting<Value = unknown> {
  /** What help shows for the value. A switch has none. */
  readonly takes?: string;
  readonly help: string;
  readonly default?: Value;
  /** Throws a `UsageError` that completes the sentence "--flag ...". */
  read(text: string): Value;
}

export type Settings = Readonly<Record<string, Setting>>;

export type ValuesOf<Table extends Settings> = {
  [Key in keyof Table]:
    | ReturnType<Table[Key]["read"]>
    | (Table[Key] extends { default: unknown } ? never : undefined);
};

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
}

function variableOf(key: string): string {
  return `BOXWRIGHT_${key.replace(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export function addSettings(command: Command, table: Settings): Command {
  for (const [key, { takes, help, default: fallback }] of Object.entries(table)) {
    const flags = takes ? `${flagOf(key)} <${takes}>` : flagOf(key);
    const shownDefault = fallback === undefined ? "" : `default: ${fallback}, `;
    command.addOption(new Option(flags, `${help} (${shownDefault}env: ${variableOf(key)})`));
  }
  return command;
}

/**
 * A flag wins over its variable, and an empty variable is unset. Commander's own reading is not
 * used: it takes `BOXWRIGHT_DEMO=false` for true, and its errors quote values that may be secret.
 */
export function readSettings<Table extends Settings>(
  command: Command,
  table: Table,
): ValuesOf<Table> {
  const entries = Object.entries(table).map(([key, setting]) => {
    const flag: string | true | undefined = command.getOptionValue(key);
    if (flag !== undefined) return [key, readAs(flagOf(key), String(flag), setting.read)];
    const variable = process.env[variableOf(key)];
    return [key, variable ? readAs(variableOf(key), variable, setting.read) : setting.default];
  });
  return Object.fromEntries(entries);
}

/** Reads a value, naming where it came from if it is wrong. */
export function readAs<Value>(source: string, text: string, read: (text: string) => Value): Value {
  try {
    return read(text);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${source} ${error.message}.`) : error;
  }
}
