import { moduleHint, modules } from "../modules/index.ts";
import type { Node } from "../parse/tree.ts";
import { didYouMean, type PyModule, perRun, Refusal, type Value } from "../runtime/index.ts";

export interface ImportedName {
  readonly name: string;
  readonly value: Value;
  /** Set when the value is a whole module. */
  readonly module?: string;
}

/** Where each module member that this program names came from, so that a session can keep it. */
export const origins = perRun(() => new Map<Value, [module: string, name: string]>());

export function loadModule(name: string): PyModule {
  const load = modules.get(name);
  if (load !== undefined) return load();
  const hint = moduleHint(name) ?? `The modules are: ${[...modules.keys()].sort().join(", ")}.`;
  const message = `the module '${name}' is not supported`;
  throw new Refusal("unsupported", "ModuleNotFoundError", message, hint);
}

/** `errorType` is what CPython would raise if it too lacked the member. */
export function moduleMember(module: PyModule, name: string, errorType = "AttributeError"): Value {
  const dotted = `${module.name}.${name}`;
  const member = module.members.has(name) ? module.members.get(name) : modules.get(dotted)?.();
  if (member !== undefined) {
    origins().set(member, [module.name, name]);
    return member;
  }
  const hint = didYouMean(name, module.members.keys());
  throw new Refusal("unsupported", errorType, `'${dotted}' is not supported`, hint);
}

function wholeModule({ name, asname }: Node<"Alias">): ImportedName {
  const named = loadModule(name);
  const value = asname ? named : loadModule(name.replace(/\..*/, ""));
  return { name: asname ?? value.name, value, module: value.name };
}

function membersOf(module: PyModule, { name, asname }: Node<"Alias">): ImportedName[] {
  if (name !== "*")
    return [{ name: asname ?? name, value: moduleMember(module, name, "ImportError") }];
  const names = [...module.members.keys()].filter((member) => !member.startsWith("_"));
  return names.map((member) => ({ name: member, value: moduleMember(module, member) }));
}

/** Modules never change, so an import is settled before the program runs. */
export function importedNames(node: Node<"Import" | "ImportFrom">): ImportedName[] {
  try {
    if (node.nodeType === "Import") return node.names.map(wholeModule);
    const module = loadModule(".".repeat(node.level ?? 0) + (node.module ?? ""));
    return node.names.flatMap((alias) => membersOf(module, alias));
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown.at(node.lineno) : thrown;
  }
}
