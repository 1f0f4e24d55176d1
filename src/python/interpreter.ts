import type { ExprNode, Module } from "py-ast";
import { languageBuiltins } from "./builtins/index.ts";
import { resolveNames } from "./check/resolve.ts";
import { type Builtins, checkUses, shadowingHint } from "./check/uses.ts";
import { compileProgram } from "./compile/program.ts";
import type { Host, HostFunction, Interpreter, Program, ProgramOutcome } from "./contract.ts";
import { connection, HostInterruption, withHost } from "./host/connection.ts";
import { hostBuiltins } from "./host/functions.ts";
import { answerJson } from "./host/json.ts";
import { keepVariables, restoreVariables } from "./host/kept-variables.ts";
import { describeFailure } from "./host/report.ts";
import { parseProgram } from "./parse/parse.ts";
import { tooDeep } from "./parse/tokens.ts";
import { dottedPath } from "./parse/tree.ts";
import { exceptions, isRaised, resetState, type Value } from "./runtime/index.ts";

/** What stays the same from one program to the next. */
interface Environment {
  readonly builtins: Builtins;
  readonly functionNames: ReadonlySet<string>;
}

type Globals = Map<string, Value> | undefined;

function isHostCall(node: ExprNode, functionNames: ReadonlySet<string>): boolean {
  if (node.nodeType === "Await") return isHostCall(node.value, functionNames);
  return node.nodeType === "Call" && functionNames.has(dottedPath(node.func)?.join(".") ?? "");
}

function endingOf(tree: Module, environment: Environment): "statement" | "host call" | "value" {
  const last = tree.body.at(-1);
  if (last?.nodeType !== "Expr" && last?.nodeType !== "Return") return "statement";
  return last.value && isHostCall(last.value, environment.functionNames) ? "host call" : "value";
}

/** Everything that happens before the first statement runs. */
function prepare({ source, limits }: Program, globals: Globals, environment: Environment) {
  try {
    const parsed = parseProgram(source, limits.nesting);
    const resolution = resolveNames(parsed.tree, globals?.keys() ?? []);
    const run = compileProgram(parsed, resolution, environment.builtins, globals !== undefined);
    checkUses(resolution, environment.builtins);
    return { run, resolution, ending: endingOf(parsed.tree, environment) };
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
    throw tooDeep(
      "the source passes the nesting limit: an expression or a chain of 'elif' is too long",
    );
  }
}

function isCleanExit(thrown: unknown): boolean {
  return isRaised(thrown, exceptions.SystemExit) && !thrown.args[0];
}

function execute(
  prepared: ReturnType<typeof prepare>,
  globals: Globals,
  { builtins }: Environment,
) {
  const { run, resolution, ending } = prepared;
  withHost((host) => host.begin?.(ending === "value"));
  try {
    const value = run(globals);
    const isEcho = ending === "host call" && value === connection().lastResult;
    return value === undefined || isEcho ? {} : { valueJson: answerJson(value) };
  } catch (thrown) {
    if (isCleanExit(thrown)) return {};
    return { error: describeFailure(thrown, (line) => shadowingHint(resolution, builtins, line)) };
  }
}

function runProgram(program: Program, environment: Environment): ProgramOutcome {
  const { variables, limits } = program;
  let globals: Globals;
  let prepared: ReturnType<typeof prepare>;
  try {
    globals = variables === undefined ? undefined : restoreVariables(variables);
    prepared = prepare(program, globals, environment);
  } catch (thrown) {
    return { error: describeFailure(thrown, () => undefined) };
  }
  const outcome = execute(prepared, globals, environment);
  if (globals === undefined) return outcome;
  const kept = keepVariables(globals, variables ?? "", environment.builtins, limits.keptBytes);
  return { ...outcome, kept };
}

export function createInterpreter(functions: readonly HostFunction[]): Interpreter {
  const environment: Environment = {
    builtins: new Map([...Object.entries(languageBuiltins), ...hostBuiltins(functions)]),
    functionNames: new Set(functions.map(({ name }) => name)),
  };
  return {
    run(program: Program, host: Host): ProgramOutcome {
      resetState(program.limits.memoryBytes, (text) => withHost(() => host.print(text)));
      connection().host = host;
      try {
        return runProgram(program, environment);
      } catch (thrown) {
        throw thrown instanceof HostInterruption ? thrown.thrown : thrown;
      }
    },
  };
}
