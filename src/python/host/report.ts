/** Whatever ended a program, as the error that its author reads. */
import { attributeNames } from "../builtins/reflection.ts";
import type { ProgramError } from "../contract.ts";
import {
  asPythonFailure,
  didYouMean,
  MissingAttribute,
  PyDict,
  PyException,
  PyList,
  PyRecord,
  Refusal,
  repr,
  state,
  str,
  type Value,
} from "../runtime/index.ts";

import { MissingKey } from "../types/dict.ts";
import { FailedCall } from "./api-errors.ts";
import { connection, HostInterruption, isPage } from "./connection.ts";

const LONGEST_MESSAGE = 2000;
const MOST_KEYS_LISTED = 20;

const PAGE_HINT =
  "A list function returns a page: its records are in page.items, and paginate(function) gives all of them.";

function keysHint(wanted: Value, dict: PyDict): string | undefined {
  const keys = [...dict.entries.keys()].filter((key) => typeof key === "string");
  const nearest = typeof wanted === "string" ? didYouMean(wanted, keys) : undefined;
  if (nearest !== undefined || !(dict instanceof PyRecord)) return nearest;
  return isPage(dict) ? PAGE_HINT : `The keys are: ${keys.slice(0, MOST_KEYS_LISTED).join(", ")}.`;
}

function attributeHint({ owner, name }: MissingAttribute): string | undefined {
  if (owner instanceof PyDict && owner.has(name)) return `This is a dict: write [${repr(name)}].`;
  if (owner instanceof PyRecord) return keysHint(name, owner);
  if (owner instanceof PyList && name === "items") return "This is already the list of items.";
  const names = attributeNames(owner).filter((known) => !known.startsWith("__"));
  return didYouMean(name, names);
}

/** Looping over a page gives its keys, so the failure shows up on a `str`. */
function isSlipOfPage(exception: PyException, message: string): boolean {
  const { page } = connection();
  if (page === undefined) return false;
  if (!(exception instanceof MissingAttribute)) return message.startsWith("string indices must be");
  return typeof exception.owner === "string" && page.has(exception.owner);
}

function hintFor(exception: PyException, message: string): string | undefined {
  if (isSlipOfPage(exception, message)) return PAGE_HINT;
  if (exception instanceof MissingAttribute) return attributeHint(exception);
  if (exception instanceof MissingKey) return keysHint(exception.args[0] ?? null, exception.dict);
  return exception.hint;
}

/** The exception's own `__str__` is program code, and may itself fail. */
function messageOf(exception: PyException): string {
  try {
    const message = str(exception);
    return message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}...` : message;
  } catch (thrown) {
    if (thrown instanceof HostInterruption) throw thrown;
    return "<exception str() failed>";
  }
}

const SHADOWING_SYMPTOMS = new Set(["AttributeError", "TypeError", "UnboundLocalError"]);

export function describeFailure(
  thrown: unknown,
  shadowingHint: (line: number) => string | undefined,
): ProgramError {
  if (thrown instanceof HostInterruption) throw thrown;
  const failure = asPythonFailure(thrown);
  const currentLine = state.line || null;
  if (failure instanceof Refusal) {
    const { code, type, message, hint } = failure;
    return { code, type, message, line: failure.line ?? currentLine, ...(hint && { hint }) };
  }
  if (!(failure instanceof PyException)) {
    const message = "the interpreter could not carry out this statement";
    return { code: "unsupported", type: "SystemError", message, line: currentLine };
  }
  const type = failure.type.name;
  const line = failure.line ?? currentLine;
  const message = messageOf(failure);
  const shadowing = line !== null && SHADOWING_SYMPTOMS.has(type) ? shadowingHint(line) : undefined;
  const hint = shadowing ?? hintFor(failure, message);
  const error = { code: "runtime_error", type, message, line, ...(hint && { hint }) };
  if (!(failure instanceof FailedCall)) return error;
  return { ...error, code: failure.failure.code, index: failure.failure.index };
}
