import type { HostCall, HostFunction } from "../python/contract.ts";
import { FAILURE_CLASSES } from "../python/failure-classes.ts";
import { literalCall } from "../python/literal-call.ts";
import type { ProgramRun } from "./program-run.ts";
import type { Ending } from "./sandbox/protocol.ts";

/**
 * Runs a program that is one call with literal arguments, which needs no sandbox. Nothing for any
 * other program, or for a call that the sandbox would refuse, since it has the words for that.
 */
export function shortcut(
  source: string,
  functions: readonly HostFunction[],
  run: ProgramRun,
): Promise<Ending> | undefined {
  const call = literalCall(source);
  const parameters = call && functions.find(({ name }) => name === call.name)?.parameters;
  if (!parameters) return undefined;
  const keywords = Object.keys(JSON.parse(call.argumentsJson));
  const isValid =
    keywords.every((keyword) => parameters.some(({ name }) => name === keyword)) &&
    parameters.every(({ name, required }) => !required || keywords.includes(name));
  return isValid ? makeCall(run, { allPages: false, line: 1, ...call }) : undefined;
}

async function makeCall(run: ProgramRun, call: HostCall): Promise<Ending> {
  try {
    const answer = await run.call(call);
    if (!("failure" in answer)) return {};
    const { code, message, hint, index } = answer.failure;
    const type = FAILURE_CLASSES.get(code) ?? "ApiError";
    return { error: { code, type, message, line: call.line, hint, index } };
  } catch (thrown) {
    return { error: run.toProgramError(thrown) };
  }
}
