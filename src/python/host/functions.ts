/** The host's functions as values: `accounts` is a group, and `accounts.list` a function in it. */
import { nearestName } from "../../text/nearest.ts";
import type { HostFunction } from "../contract.ts";
import {
  attributeError,
  defineGetters,
  defineMethods,
  didYouMean,
  NO_KEYWORDS,
  nativeFunction,
  nativeType,
  PyCallable,
  PyDict,
  type PyException,
  PyList,
  PyObject,
  Refusal,
  toText,
  typeError,
  typeName,
  type Value,
} from "../runtime/index.ts";
import { missingArguments, tooManyArguments } from "../types/parameters.ts";
import { apiErrors } from "./api-errors.ts";
import { callHost } from "./connection.ts";
import { argumentsJson } from "./json.ts";

const hostFunctionType = nativeType<HostFunctionValue>("catalog_function");
const groupType = nativeType<HostGroup>("catalog_group");

export class HostFunctionValue extends PyCallable {
  readonly name: string;
  private readonly declaration: HostFunction;
  private readonly names: readonly string[];

  constructor(declaration: HostFunction) {
    super(hostFunctionType);
    this.name = declaration.name;
    this.declaration = declaration;
    this.names = declaration.parameters.map(({ name }) => name);
  }

  /** Missing arguments are reported only if `isComplete` says that no others will come. */
  checkArguments(positional: number, keywords: readonly string[], isComplete: boolean): void {
    const { name: callee, names } = this;
    const required = this.declaration.parameters.filter((parameter) => parameter.required);
    const signature = () => `The parameters are: ${names.join(", ") || "none"}.`;
    if (positional > names.length) {
      throw tooManyArguments(callee, required.length, names.length, positional).withHint(
        signature(),
      );
    }
    for (const keyword of keywords) {
      const at = names.indexOf(keyword);
      if (at < 0) {
        const error = typeError(`${callee}() got an unexpected keyword argument '${keyword}'`);
        throw error.withHint(didYouMean(keyword, names) ?? signature());
      }
      if (at < positional)
        throw typeError(`${callee}() got multiple values for argument '${keyword}'`);
    }
    const missing = required
      .map(({ name }) => name)
      .filter((name) => names.indexOf(name) >= positional && !keywords.includes(name));
    if (isComplete && missing.length > 0) {
      throw missingArguments(callee, "keyword", missing).withHint(signature());
    }
  }

  checkPaged(): void {
    if (this.declaration.paged) return;
    throw typeError(`${this.name}() returns no pages`).withHint("Call it without paginate.");
  }

  call(args: Value[], keywords = NO_KEYWORDS, allPages = false): Value {
    const { name, names } = this;
    this.checkArguments(args.length, [...keywords.keys()], true);
    const positional = args.map((value, at) => [names[at] as string, value] as const);
    const json = argumentsJson(name, PyDict.from([...positional, ...keywords]));
    return callHost(name, json, allPages);
  }
}

export class HostGroup extends PyObject {
  readonly name: string;
  readonly members = new Map<string, HostGroup | HostFunctionValue>();

  constructor(name: string) {
    super(groupType);
    this.name = name;
  }

  member(name: string): Value {
    const member = this.members.get(name);
    if (member !== undefined) return member;
    const nearest = this.members.get(nearestName(name, this.members.keys()) ?? likelyVerb(name));
    const hint = nearest ? `Did you mean '${nearest.name}'? ${this.listing()}` : this.listing();
    throw new Refusal(
      "unsupported",
      "AttributeError",
      `there is no function '${this.name}.${name}'`,
      hint,
    );
  }

  notCallable(): PyException {
    return typeError(`'${this.name}' is a group of functions`).withHint(this.listing());
  }

  private listing(): string {
    return `The group has: ${[...this.members.values()].map(({ name }) => name).join(", ")}.`;
  }
}

/** What a name that resembles none of a group's functions most likely asks for. */
function likelyVerb(name: string): string {
  if (/all|search|find|query|filter|iter/.test(name)) return "list";
  if (/^(?:add|new|insert|make)/.test(name)) return "create";
  if (/^(?:remove|destroy|drop)/.test(name)) return "delete";
  if (/^(?:edit|modify|patch|change)/.test(name)) return "update";
  return /^(?:fetch|read|retrieve|show|describe)/.test(name) ? "get" : "";
}

defineMethods(hostFunctionType, { "__repr__()": (self) => `<function ${self.name}>` });
defineGetters(hostFunctionType, { __name__: (self) => self.name });

defineMethods(groupType, {
  "__repr__()": (self) => `<functions ${self.name}>`,
  "__dir__()": (self) => new PyList([...self.members.keys()]),
  "__getattr__(name, /)": (self, name) => {
    try {
      return self.member(toText(name));
    } catch (thrown) {
      throw thrown instanceof Refusal
        ? attributeError(thrown.message).withHint(thrown.hint)
        : thrown;
    }
  },
  "__call__(*args, **kwargs)": (self) => {
    throw self.notCallable();
  },
});

export const paginate = nativeFunction(
  "paginate(function, /, *args, **kwargs)",
  (callee, args, keywords) => {
    if (!(callee instanceof HostFunctionValue)) {
      const error = typeError(`paginate() takes a list function, not '${typeName(callee)}'`);
      throw error.withHint('Pass the function uncalled: paginate(accounts.list, status="active").');
    }
    callee.checkPaged();
    return callee.call(args, keywords, true);
  },
);

/** The names that the host adds to the built-ins. */
export function hostBuiltins(functions: readonly HostFunction[]): Map<string, Value> {
  const root = new HostGroup("");
  for (const declaration of functions) {
    const path = declaration.name.split(".");
    let group = root;
    for (const [at, part] of path.slice(0, -1).entries()) {
      const known = group.members.get(part);
      const inner =
        known instanceof HostGroup ? known : new HostGroup(path.slice(0, at + 1).join("."));
      group.members.set(part, inner);
      group = inner;
    }
    group.members.set(path.at(-1) as string, new HostFunctionValue(declaration));
  }
  const errors = apiErrors.map((type) => [type.name, type] as const);
  return new Map<string, Value>([...root.members, ...errors, ["paginate", paginate]]);
}
