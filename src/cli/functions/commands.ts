import { type Command, Option } from "commander";
import { CLIENT_SETTINGS } from "../client/connect.ts";
import { addSettings } from "../settings.ts";
import { addArguments } from "./arguments.ts";
import { callFunction } from "./call.ts";
import { commandWords, type FunctionEntry } from "./manifest.ts";

/**
 * Adds a command for each function and a group for each shared prefix. Only the branch that `typed`
 * names is built in full, so start-up time does not grow with the catalog.
 */
export function addFunctionCommands(
  parent: Command,
  entries: readonly FunctionEntry[],
  typed: readonly string[],
  depth = 0,
): void {
  for (const [word, members] of byWord(entries, depth)) {
    const command = parent.commands.find((known) => known.name() === word) ?? parent.command(word);
    const own = members.find((entry) => commandWords(entry.name).length === depth + 1);
    command.summary(own?.summary ?? [...byWord(members, depth + 1).keys()].join(", "));
    if (!typed.includes(word)) continue;
    if (own) define(command, own);
    addFunctionCommands(command, members, typed, depth + 1);
  }
}

function byWord(entries: readonly FunctionEntry[], depth: number): Map<string, FunctionEntry[]> {
  const groups = new Map<string, FunctionEntry[]>();
  for (const entry of entries) {
    const word = commandWords(entry.name)[depth];
    if (word) groups.set(word, [...(groups.get(word) ?? []), entry]);
  }
  return groups;
}

function define(command: Command, entry: FunctionEntry): void {
  const needs = entry.permission && `Needs ${entry.permission}.`;
  command.description([entry.summary, entry.notes, needs].filter(Boolean).join("\n\n"));
  addArguments(command, entry.arguments);
  command.option("--json", "Print the exact result, as JSON");
  if (entry.exportsFile) {
    command.addOption(new Option("--output <file>", "Write the file there").conflicts("json"));
  }
  if (entry.writes) {
    command.option("--idempotency-key <key>", "A repeat with the same key writes nothing more");
  }
  addSettings(command, CLIENT_SETTINGS).action(() => callFunction(command, entry));
}
