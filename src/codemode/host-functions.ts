import type { z } from "zod";
import type { Call } from "../catalog/call.ts";
import { type Catalog, isPaged } from "../catalog/catalog.ts";
import type { Runtime } from "../catalog/runtime.ts";
import { walk } from "../catalog/walk.ts";
import type { HostFunction } from "../python/contract.ts";
import { type Discovery, explainOne, list } from "./discovery.ts";

/** What a program may call besides the catalog. */
export const DISCOVERY = new Map<string, Discovery>([
  ["functions.list", list],
  ["functions.explain", explainOne],
]);

/** The same for every caller: a function that one may not use is refused when it is called. */
export function hostFunctions(catalog: Catalog): HostFunction[] {
  return [
    ...catalog.functions.map((fn) => describe(fn.name, fn.input, isPaged(fn))),
    ...[...DISCOVERY].map(([name, { input }]) => describe(name, input, false)),
  ];
}

function describe(name: string, input: z.ZodObject, paged: boolean): HostFunction {
  const parameters = Object.entries(input.shape).map(([name, schema]) => ({
    name,
    required: !schema.safeParse(undefined).success,
  }));
  return { name, parameters, paged };
}

/** Every item as one JSON list. `check` is told its length after each batch, and throws to stop. */
export async function allPagesJson(
  runtime: Runtime,
  call: Call,
  check: (length: number) => void,
): Promise<string> {
  const batches: string[] = [];
  let length = 0;
  for await (const items of walk(runtime, call)) {
    if (items.length === 0) continue;
    const batch = JSON.stringify(items).slice(1, -1);
    batches.push(batch);
    length += batch.length;
    check(length);
  }
  return `[${batches.join(",")}]`;
}
