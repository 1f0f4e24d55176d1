/** Finds, before anything runs, the calls and module members that could only fail. */
import { HostFunctionValue, HostGroup, paginate } from "../host/functions.ts";
import { modules } from "../modules/index.ts";
import { dottedPath, type Node } from "../parse/tree.ts";
import {
  didYouMean,
  PyException,
  Refusal,
  str,
  unsupported,
  type Value,
} from "../runtime/index.ts";

import { loadModule, moduleMember } from "./imports.ts";
import type { Resolution, Use } from "./resolve.ts";
import type { Scope } from "./scope.ts";

export type Builtins = ReadonlyMap<string, Value>;

export function undefinedNameHint(name: string, scope: Scope, builtins: Builtins) {
  if (modules.has(name)) return `Add 'import ${name}'.`;
  const known = [...builtins.keys()];
  for (let outer: Scope | undefined = scope; outer !== undefined; outer = outer.parent) {
    known.push(...outer.variables.keys());
  }
  return didYouMean(
    name,
    known.filter((other) => other !== name),
  );
}

/** The host's function or group that an expression names, unless the program binds its first part. */
export function hostValue(
  node: Node<"Call">["func"],
  scope: Scope,
  builtins: Builtins,
): Value | undefined {
  const [root, ...members] = dottedPath(node) ?? [];
  if (root === undefined || scope.resolve(root) !== undefined) return undefined;
  let value = builtins.get(root);
  for (const name of members) value = value instanceof HostGroup ? value.member(name) : undefined;
  return value;
}

export function isHostName(name: string, builtins: Builtins): boolean {
  const value = builtins.get(name);
  return value instanceof HostGroup || value instanceof HostFunctionValue || value === paginate;
}

/** A name that could only fail, if its line is ever reached. */
function checkName({ node, scope, isGuarded }: Use, builtins: Builtins): void {
  const [name] = dottedPath(node.nodeType === "Call" ? node.func : node) ?? [];
  if (name === undefined || scope.resolve(name) !== undefined || builtins.has(name)) return;
  if (UNSUPPORTED_BUILTINS.has(name)) throw unsupportedBuiltin(name);
  if (node.nodeType !== "Call" || isGuarded || name === "__class__") return;
  const hint = undefinedNameHint(name, scope, builtins);
  throw new Refusal("runtime_error", "NameError", `name '${name}' is not defined`, hint);
}

function checkCall(node: Node<"Call">, { scope }: Use, builtins: Builtins): void {
  let callee = hostValue(node.func, scope, builtins);
  let { args } = node;
  if (callee === paginate && args[0] !== undefined) {
    callee = hostValue(args[0], scope, builtins);
    args = args.slice(1);
    if (callee instanceof HostFunctionValue) callee.checkPaged();
  }
  if (callee instanceof HostGroup) throw callee.notCallable();
  if (!(callee instanceof HostFunctionValue)) return;
  const keywords = node.keywords.flatMap(({ arg }) => arg ?? []);
  const plain = args.filter((arg) => arg.nodeType !== "Starred");
  const isComplete = keywords.length === node.keywords.length && plain.length === args.length;
  callee.checkArguments(plain.length, keywords, isComplete);
}

function checkAttribute(node: Node<"Attribute">, { scope }: Use, builtins: Builtins): void {
  hostValue(node, scope, builtins);
  if (node.value.nodeType !== "Name" || node.ctx.nodeType !== "Load") return;
  const module = scope.resolve(node.value.id)?.module;
  if (module !== undefined) moduleMember(loadModule(module), node.attr);
}

export const UNSUPPORTED_BUILTINS: ReadonlySet<string> = new Set(
  `open input exec compile memoryview breakpoint help aiter anext
   __import__ __builtins__ ExceptionGroup BaseExceptionGroup`.split(/\s+/),
);

export function unsupportedBuiltin(name: string): Refusal {
  return unsupported(`the built-in '${name}'`);
}

export function checkUses({ uses }: Resolution, builtins: Builtins): void {
  // A program that calls no host function has no writes to protect, so its names fail as Python's do.
  const mayWrite = uses.some(
    ({ node }) => node.nodeType === "Name" && isHostName(node.id, builtins),
  );
  for (const use of uses) {
    const { node } = use;
    try {
      if (mayWrite) checkName(use, builtins);
      if (node.nodeType === "Call") checkCall(node, use, builtins);
      if (node.nodeType === "Attribute") checkAttribute(node, use, builtins);
    } catch (thrown) {
      if (thrown instanceof Refusal) throw thrown.at(node.lineno);
      if (!(thrown instanceof PyException)) throw thrown;
      throw new Refusal("runtime_error", thrown.type.name, str(thrown), thrown.hint).at(
        node.lineno,
      );
    }
  }
}

/** Advice for a failure on a line that uses a group's function through a variable of that name. */
export function shadowingHint({ uses }: Resolution, builtins: Builtins, line: number) {
  for (const { node, scope } of uses) {
    if (node.nodeType !== "Attribute" || node.lineno !== line) continue;
    if (node.value.nodeType !== "Name" || scope.resolve(node.value.id) === undefined) continue;
    const group = builtins.get(node.value.id);
    if (group instanceof HostGroup && group.members.has(node.attr)) {
      return `The variable '${group.name}' hides the group of functions with that name, so '${group.name}.${node.attr}' is out of reach. Rename the variable.`;
    }
  }
  return undefined;
}
