import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect } from "vitest";
import { run } from "../python/run.ts";

const SEED = Number(process.env.SEED ?? 311);
const RUNS = Number(process.env.RUNS ?? 600);
const PYTHON = process.env.PYTHON ?? "python3";
const BATCH = 100;

const SHOW = `
def show(thunk):
    try:
        return ascii(thunk())
    except Exception as error:
        return type(error).__name__
`;

const DRIVER = `
import json, sys, warnings
assert sys.version_info[:2] == (3, 11), "set PYTHON to a CPython 3.11"
warnings.simplefilter("ignore")
prelude, expressions = json.load(sys.stdin)
scope = {"__name__": "__main__"}
exec(prelude, scope)
json.dump([eval(expression, scope) for expression in expressions], sys.stdout)
`;

/** A refusal ends a whole program, so a batch that meets one is run again in halves. */
function ourAnswers(prelude, expressions) {
  const { value, error } = run(`${prelude}\n[${expressions.join(",\n")}]`);
  if (!error) return value;
  if (expressions.length === 1) return [error.type === "NotImplementedError" ? null : error];
  const half = expressions.length >> 1;
  const halves = [expressions.slice(0, half), expressions.slice(half)];
  return halves.flatMap((part) => ourAnswers(prelude, part));
}

/** Each generated expression gives CPython's repr or exception class; a few may be refused by name. */
export function agreesWithCPython(arbitrary, setup = "") {
  const sources = fc.sample(arbitrary, { seed: SEED, numRuns: RUNS });
  const expressions = sources.map((source) => `show(lambda: ${source})`);
  const prelude = `${setup}\n${SHOW}`;
  const input = JSON.stringify([prelude, expressions]);
  const options = { input, maxBuffer: 2 ** 28, env: { ...process.env, TZ: "UTC" } };
  const theirs = JSON.parse(execFileSync(PYTHON, ["-c", DRIVER], options).toString());
  const ours = [];
  for (let at = 0; at < RUNS; at += BATCH)
    ours.push(...ourAnswers(prelude, expressions.slice(at, at + BATCH)));
  const results = sources.map((source, at) => ({ source, ours: ours[at], cpython: theirs[at] }));
  const answered = results.filter((result) => result.ours !== null);
  expect(answered.filter((result) => result.ours !== result.cpython).slice(0, 8)).toEqual([]);
  expect(answered.length / RUNS).toBeGreaterThan(0.95);
  expect(
    theirs.filter((answer) => !/^\w*(Error|error)$/.test(answer)).length / RUNS,
  ).toBeGreaterThan(0.3);
}
