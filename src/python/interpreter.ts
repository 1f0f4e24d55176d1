import type { Module } from "py-ast";
import { evalBuiltin } from "./builtins/eval.ts";
import { languageBuiltins } from "./builtins/index.ts";
import { resolveNames } from "./check/resolve.ts";
import type { Scope } from "./check/scope.ts";
import { type Builtins, checkUses, hostValue, shadowingHint } from "./check/uses.ts";
import { compileProgram } from "./compile/program.ts";
import type { Host, HostFunction, Interpreter, Program, ProgramOutcome } from "./contract.ts";
import { connection, HostInterruption, withHost } from "./host/connection.ts";
import { HostFunctionValue, hostBuiltins } from "./host/functions.ts";
import { answerJson } from "./host/json.ts";
import { keepVariables, restoreVariables } from "./host/kept-variables.ts";
import { describeFailure } from "./host/report.ts";
import { parseProgram } from "./parse/parse.ts";
import { tooDeep } from "./parse/tokens.ts";
import { exceptions, isRaised, resetState, type Value } from "./runtime/index.ts";

type Globals = Map<string, Value> | undefined;

/** Whether the last statement gives an answer of the program's own, and not just a call's result. */
function endsInValue(tree: Module, scope: Scope, builtins: Builtins): boolean {
  const last = tree.body.at(-1);
  if (last?.nodeType !== "Expr" && last?.nodeType !== "Return") return false;
  const value = last.value?.nodeType === "Await" ? last.value.value : last.value;
  if (value?.nodeType !== "Call") return true;
  return !(hostValue(value.func, scope, builtins) instanceof HostFunctionValue);
}

/** Everything that happens before the first statement runs. */
function prepare({ source, limits }: Program, globals: Globals, builtins: Builtins) {
  try {
    const parsed = parseProgram(source, limits.nesting);
    const resolution = resolveNames(parsed.tree, globals?.keys() ?? []);
    const run = compileProgram(parsed, resolution, builtins, globals !== undefined);
    checkUses(resolution, builtins);
    return {
      run,
      resolution,
      shapesAnswer: endsInValue(parsed.tree, resolution.globals, builtins),
    };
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

function execute(prepared: ReturnType<typeof prepare>, globals: Globals, builtins: Builtins) {
  const { run, resolution, shapesAnswer } = prepared;
  withHost((host) => host.begin?.(shapesAnswer));
  try {
    const value = run(globals);
    const isEcho = !shapesAnswer && value === connection().lastResult;
    return value === undefined || isEcho ? {} : { valueJson: answerJson(value) };
  } catch (thrown) {
    if (isCleanExit(thrown)) return {};
    return { error: describeFailure(thrown, (line) => shadowingHint(resolution, builtins, line)) };
  }
}

function runProgram(program: Program, builtins: Builtins): ProgramOutcome {
  const { variables, limits } = program;
  let globals: Globals;
  let prepared: ReturnType<typeof prepare>;
  try {
    globals = variables === undefined ? undefined : restoreVariables(variables);
    prepared = prepare(program, globals, builtins);
  } catch (thrown) {
    return { error: describeFailure(thrown, () => undefined) };
  }
  const outcome = execute(prepared, globals, builtins);
  if (globals === undefined) return outcome;
  const kept = keepVariables(globals, variables ?? "", builtins, limits.keptBytes);
  return { ...outcome, kept };
}

export function createInterpreter(functions: readonly HostFunction[]): Interpreter {
  const builtins = new Map([...Object.entries(languageBuiltins), ...hostBuiltins(functions)]);
  builtins.set("eval", evalBuiltin(builtins));
  return {
    run(program: Program, host: Host): ProgramOutcome {
      resetState(program.limits, (text) => withHost(() => host.print(text)));
      connection().host = host;
      try {
        return runProgram(program, builtins);
      } catch (thrown) {
        throw thrown instanceof HostInterruption ? thrown.thrown : thrown;
      }
    },
  };
}
