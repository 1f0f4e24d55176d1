import { z } from "zod";
import type { Origin } from "../catalog/call.ts";
import { explainFunctions, listFunctions } from "../catalog/discovery.ts";
import { parseInput } from "../catalog/parse-input.ts";
import type { Runtime } from "../catalog/runtime.ts";

/** Answers a question about the catalog itself. */
export interface Discovery {
  readonly input: z.ZodObject;
  run(runtime: Runtime, origin: Origin, given: unknown): Promise<unknown>;
}

function discovery<Input extends z.ZodObject>(
  input: Input,
  run: (runtime: Runtime, origin: Origin, input: z.output<Input>) => Promise<unknown>,
): Discovery {
  return {
    input,
    run: async (runtime, origin, given) => run(runtime, origin, parseInput(input, given)),
  };
}

export const list = discovery(
  z.strictObject({ query: z.string().optional() }),
  (runtime, { caller }, { query }) => listFunctions(runtime, caller, query),
);

export const explainOne = discovery(
  z.strictObject({ name: z.string() }),
  async (runtime, { caller }, { name }) => (await explainFunctions(runtime, caller, [name]))[0],
);

/** Models often pass one name where a list is asked for. */
const Names = z.preprocess(
  (names) => (typeof names === "string" ? [names] : names),
  z.array(z.string()).min(1, "must not be empty").max(200, "must be at most 200 names"),
);

export const explainSome = discovery(
  z.strictObject({ names: Names }),
  async (runtime, { caller }, { names }) => ({
    functions: await explainFunctions(runtime, caller, names),
  }),
);
