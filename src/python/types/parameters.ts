/** Binds a call's arguments to the parameters of a function that the program defined. */
import {
  didYouMean,
  type Keywords,
  PyDict,
  PyTuple,
  typeError,
  type Value,
} from "../runtime/index.ts";

export interface FunctionShape {
  readonly name: string;
  readonly qualifiedName: string;
  readonly doc: string | null;
  /** The positional parameters, then the keyword-only ones. */
  readonly names: readonly string[];
  readonly positionalOnly: number;
  readonly positional: number;
  readonly hasRest: boolean;
  readonly hasRestKeywords: boolean;
  readonly isGenerator: boolean;
  readonly isCoroutine: boolean;
}

type Slots = (Value | undefined)[];

function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function missingArguments(callee: string, kind: string, names: readonly string[]) {
  const quoted = names.map((name) => `'${name}'`);
  const last = quoted.pop();
  const list =
    quoted.length === 0 ? last : `${quoted.join(", ")}${quoted.length > 1 ? "," : ""} and ${last}`;
  return typeError(
    `${callee}() missing ${plural(names.length, `required ${kind} argument`)}: ${list}`,
  );
}

export function tooManyArguments(callee: string, least: number, most: number, given: number) {
  const takes =
    least === most
      ? plural(most, "positional argument")
      : `from ${least} to ${most} positional arguments`;
  return typeError(`${callee}() takes ${takes} but ${given} ${given === 1 ? "was" : "were"} given`);
}

function bindKeywords(
  shape: FunctionShape,
  slots: Slots,
  keywords: Keywords,
  extra?: PyDict,
): void {
  const callee = shape.qualifiedName;
  for (const [name, value] of keywords) {
    const at = shape.names.indexOf(name, shape.positionalOnly);
    if (at >= 0) {
      if (slots[at] !== undefined) {
        throw typeError(`${callee}() got multiple values for argument '${name}'`);
      }
      slots[at] = value;
    } else if (extra !== undefined) {
      extra.set(name, value);
    } else if (shape.names.includes(name)) {
      throw typeError(
        `${callee}() got some positional-only arguments passed as keyword arguments: '${name}'`,
      );
    } else {
      const error = typeError(`${callee}() got an unexpected keyword argument '${name}'`);
      throw error.withHint(didYouMean(name, shape.names));
    }
  }
}

function reportMissing({ names, positional, qualifiedName }: FunctionShape, slots: Slots): never {
  const isPositional = slots.indexOf(undefined) < positional;
  const missing = names.filter(
    (_, at) => slots[at] === undefined && at < positional === isPositional,
  );
  throw missingArguments(qualifiedName, isPositional ? "positional" : "keyword-only", missing);
}

/** One value for each name, then `*args`, then `**kwargs`. `defaults` is parallel to the names. */
export function bindParameters(
  shape: FunctionShape,
  defaults: Slots,
  args: Value[],
  keywords: Keywords | undefined,
): Value[] {
  const { names, positional } = shape;
  const slots: Slots = args.slice(0, positional);
  while (slots.length < names.length) slots.push(undefined);
  const extra = shape.hasRestKeywords ? new PyDict() : undefined;
  if (keywords !== undefined) bindKeywords(shape, slots, keywords, extra);
  if (args.length > positional && !shape.hasRest) {
    const least = defaults.slice(0, positional).filter((value) => value === undefined).length;
    throw tooManyArguments(shape.qualifiedName, least, positional, args.length);
  }
  for (let at = Math.min(args.length, positional); at < names.length; at++) {
    if (slots[at] === undefined) slots[at] = defaults[at];
  }
  if (slots.includes(undefined)) reportMissing(shape, slots);
  if (shape.hasRest) slots.push(new PyTuple(args.slice(positional)));
  if (extra !== undefined) slots.push(extra);
  return slots as Value[];
}
