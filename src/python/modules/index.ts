import { PyModule } from "../runtime/index.ts";

/** Each supported module by its dotted name. */
export const modules: ReadonlyMap<string, () => PyModule> = new Map([
  ["__future__", () => new PyModule("__future__", { annotations: null })],
]);

/** What to use in place of an unsupported module. */
export function moduleHint(name: string): string | undefined {
  return modules.has(name) ? undefined : `The modules are ${[...modules.keys()].join(", ")}.`;
}
