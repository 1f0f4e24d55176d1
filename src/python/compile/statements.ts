import { type StmtNode, unparse } from "py-ast";
import { importedNames } from "../check/imports.ts";
import { type Node, syntaxError } from "../parse/tree.ts";
import { unsupported } from "../runtime/index.ts";
import { iteratorOf, loopOver } from "./collections.ts";
import { definition } from "./definitions.ts";
import type { Frame } from "./frame.ts";
import { tryStatement, withStatement } from "./handlers.ts";
import { storeName } from "./names.ts";
import { matchStatement } from "./patterns.ts";
import { assign, augment, remove } from "./targets.ts";

function assignment({ targets, value }: Node<"Assign">, frame: Frame): string {
  const [only] = targets;
  if (only && targets.length === 1) return assign(only, frame.expression(value), frame);
  const held = frame.temporary();
  const start = `${held} = ${frame.expression(value)}; `;
  return start + targets.map((target) => assign(target, held, frame)).join(" ");
}

/** Annotations are never evaluated. A class keeps their text, from which dataclasses get fields. */
function annotatedAssignment({ target, value, annotation }: Node<"AnnAssign">, frame: Frame) {
  const code = value ? assign(target, frame.expression(value), frame) : "";
  if (!frame.classNames || target.nodeType !== "Name") return code;
  const [name, text] = [frame.identifier(target.id), frame.constant(unparse(annotation))];
  return `${code} ${frame.apply("annotate", frame.classNames.namespace, name, text)};`;
}

/** `break` leaves a labelled block that holds both the loop and its `else`. */
function loop(node: Node<"For" | "While">, frame: Frame): string {
  const outer = frame.loop;
  const label = frame.uniqueName();
  const body = () => frame.block(node.body);
  frame.loop = label;
  const code =
    node.nodeType === "For"
      ? loopOver(iteratorOf(node.iter, frame), node.target, frame, body)
      : `while (${frame.setLine(node.lineno)}, ${frame.test(node.test)}) {\n${body()}\n}`;
  frame.loop = outer;
  return `${label}: {\n${code}\n${frame.block(node.orelse)}\n}`;
}

function jump(node: Node<"Break" | "Continue">, frame: Frame): string {
  const isBreak = node.nodeType === "Break";
  if (frame.loop) return isBreak ? `break ${frame.loop};` : "continue;";
  throw syntaxError(
    isBreak ? "'break' outside loop" : "'continue' not properly in loop",
    node.lineno,
  );
}

function importStatement(node: Node<"Import" | "ImportFrom">, frame: Frame): string {
  return importedNames(node)
    .map(({ name, value }) => `${storeName(name, frame.constant(value), frame)};`)
    .join(" ");
}

function nonlocal({ names, lineno }: Node<"Nonlocal">, { scope }: Frame): string {
  const unbound = names.find((name) => scope.resolve(name)?.scope.kind !== "function");
  if (unbound) throw syntaxError(`no binding for nonlocal '${unbound}' found`, lineno);
  return "";
}

function refuse(what: string, hint?: string) {
  return ({ lineno }: StmtNode): string => {
    throw unsupported(what, hint).at(lineno);
  };
}

const ASYNC_HINT =
  "Every call here finishes before the next starts: leave out this 'async', and any lock or semaphore.";

const translators: { [Kind in StmtNode["nodeType"]]: (node: Node<Kind>, frame: Frame) => string } =
  {
    Expr: ({ value }, frame) => `${frame.expression(value)};`,
    Assign: assignment,
    AugAssign: augment,
    AnnAssign: annotatedAssignment,
    Delete: ({ targets }, frame) => targets.map((target) => remove(target, frame)).join(" "),
    If: ({ test, body, orelse }, frame) =>
      `if (${frame.test(test)}) {\n${frame.block(body)}\n} else {\n${frame.block(orelse)}\n}`,
    For: loop,
    While: loop,
    Break: jump,
    Continue: jump,
    Return: ({ value, lineno }, frame) => {
      if (frame.scope.kind === "class") throw syntaxError("'return' outside function", lineno);
      return `return ${frame.optional(value)};`;
    },
    Raise: ({ exc, cause }, frame) => {
      if (!exc) return `throw ${frame.apply("reraised")};`;
      return `throw ${frame.apply("raised", frame.expression(exc), frame.optional(cause, "undefined"))};`;
    },
    Assert: ({ test, msg }, frame) =>
      `if (!${frame.test(test)}) throw ${frame.apply("failedAssertion", frame.optional(msg, ""))};`,
    Try: tryStatement,
    With: withStatement,
    Match: matchStatement,
    FunctionDef: definition,
    ClassDef: definition,
    Import: importStatement,
    ImportFrom: importStatement,
    Nonlocal: nonlocal,
    Global: () => "",
    Pass: () => "",
    Comment: () => "",
    AsyncFunctionDef: definition,
    AsyncFor: refuse("'async for'", ASYNC_HINT),
    AsyncWith: refuse("'async with'", ASYNC_HINT),
    TryStar: refuse("'except*'"),
    TypeAlias: refuse("the 'type' statement of Python 3.12"),
  };

export function statement(node: StmtNode, frame: Frame): string {
  const translator = translators[node.nodeType] as (node: StmtNode, frame: Frame) => string;
  return `${frame.setLine(node.lineno)}; ${translator(node, frame)}`;
}
