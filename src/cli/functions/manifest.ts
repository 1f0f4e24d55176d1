import { readFileSync } from "node:fs";

/** How an argument is written on the command line. */
export type ArgumentKind = "text" | "secret" | "number" | "boolean" | "list" | "json" | "file";

export interface ArgumentEntry {
  readonly name: string;
  readonly kind: ArgumentKind;
  readonly required: boolean;
  readonly description: string;
}

/** What the command line needs of a function. The build writes these, so no catalog is loaded. */
export interface FunctionEntry {
  readonly name: string;
  readonly summary: string;
  readonly notes?: string | undefined;
  readonly route: string;
  readonly permission: string | null;
  readonly writes: boolean;
  readonly exportsFile: boolean;
  readonly arguments: readonly ArgumentEntry[];
}

export const MANIFEST_FILE = "functions.json";

export function readManifest(): FunctionEntry[] {
  return JSON.parse(readFileSync(new URL(MANIFEST_FILE, import.meta.url), "utf8"));
}

export function dashed(name: string): string {
  return name.replaceAll("_", "-");
}

/** `auth.service_accounts.create` is the command `auth service-accounts create`. */
export function commandWords(functionName: string): string[] {
  return dashed(functionName).split(".");
}
