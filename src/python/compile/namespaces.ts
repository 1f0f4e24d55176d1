/** The calls that see their caller's variables: `globals()`, `locals()`, `vars()` and `eval(text)`. */
import type { Scope, Variable } from "../check/scope.ts";
import type { Node } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";

function namesAndSlots(variables: ReadonlyMap<string, Variable>, frame: Frame) {
  const slots = [...variables.values()].map(({ slot }) => `v${slot}`);
  return [frame.constant([...variables.keys()]), `[${slots.join(", ")}]`] as const;
}

function globalsOf(frame: Frame): string {
  const [names, slots] = namesAndSlots(frame.scope.root.variables, frame);
  return frame.apply("makeGlobals", names, `() => ${slots}`);
}

function isWithin(inner: Scope, outer: Scope): boolean {
  return inner.closest((scope) => scope === outer) !== undefined;
}

/** A function's own variables, and those of the functions around it that it uses. */
function localsOf(frame: Frame): string {
  const { scope } = frame;
  if (scope.kind === "module") return globalsOf(frame);
  if (frame.classNames) return frame.classNames.namespace;
  const variables = new Map(scope.variables);
  for (const use of frame.unit.resolution.uses) {
    if (use.node.nodeType !== "Name" || !isWithin(use.scope, scope)) continue;
    const variable = use.scope.resolve(use.node.id);
    if (variable && variable.scope.kind !== "module" && isWithin(scope, variable.scope)) {
      variables.set(scope.mangle(use.node.id), variable);
    }
  }
  return frame.apply("makeLocals", ...namesAndSlots(variables, frame));
}

export function namespaceCall({ func, args }: Node<"Call">, frame: Frame): string | undefined {
  if (func.nodeType !== "Name" || frame.scope.resolve(func.id) !== undefined) return undefined;
  const [text, ...others] = args;
  if (text === undefined && func.id === "globals") return globalsOf(frame);
  if (text === undefined && frame.classNames) return undefined;
  if (text === undefined) return /^(?:locals|vars)$/.test(func.id) ? localsOf(frame) : undefined;
  if (func.id !== "eval" || others.length > 0) return undefined;
  const values = [frame.expression(text), globalsOf(frame), localsOf(frame)];
  return frame.apply("call", frame.expression(func), `[${values.join(", ")}]`);
}
