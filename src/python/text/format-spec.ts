/** The format-spec mini-language: `[[fill]align][sign][z][#][0][width][grouping][.precision][type]`. */
import { type PyException, perRun, reserveBytes, valueError } from "../runtime/index.ts";
import { codePointLength, unitOffset } from "./code-points.ts";
import { type Alignment, pad } from "./padding.ts";

export interface FormatSpec {
  readonly fill: string;
  readonly align: Alignment | "=";
  readonly sign: string;
  readonly noNegativeZero: boolean;
  readonly alternate: boolean;
  readonly width: number;
  readonly grouping: string;
  readonly precision: number | undefined;
  readonly type: string;
}

const SPEC = /^(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0?)(\d*)(,_|_,|[,_]?)(\.\d*)?(.*)$/su;

function readSpec(text: string, typeName: string): FormatSpec {
  const [, fill, align, sign = "", z, alternate, zero, width, grouping = "", dotted, rest = ""] =
    SPEC.exec(text) ?? [];
  if (grouping.length > 1) throw valueError("Cannot specify both ',' and '_'.");
  if (dotted === ".") throw valueError("Format specifier missing precision");
  if (codePointLength(rest) > 1) {
    throw valueError(`Invalid format specifier '${text}' for object of type '${typeName}'`);
  }
  const isText = typeName === "str";
  const type = rest || (isText ? "s" : "");
  if (grouping && !(grouping === "," ? /^[deEfFgG%]?$/ : /^[deEfFgG%boxX]?$/).test(type)) {
    throw valueError(`Cannot specify '${grouping}' with '${type}'.`);
  }
  const precision = dotted ? Number(dotted.slice(1)) : undefined;

  return {
    fill: fill ?? (zero ? "0" : " "),
    align: (align as Alignment | undefined) ?? (isText ? "<" : zero ? "=" : ">"),
    sign,
    noNegativeZero: z === "z",
    alternate: alternate === "#",
    width: Number(width),
    grouping,
    precision,
    type,
  };
}

/** A program has few specs, and uses them in loops. */
const knownSpecs = perRun(() => ({
  text: new Map<string, FormatSpec>(),
  number: new Map<string, FormatSpec>(),
}));

export function parseSpec(text: string, typeName: string): FormatSpec {
  const known = typeName === "str" ? knownSpecs().text : knownSpecs().number;
  let spec = known.get(text);
  if (!spec) {
    spec = readSpec(text, typeName);
    if (typeName !== "str") reserveBytes(spec.width + (spec.precision ?? 0));
    if (known.size < 1000) known.set(text, spec);
  }
  return spec;
}

export function unknownType(spec: FormatSpec, typeName: string): PyException {
  return valueError(`Unknown format code '${spec.type}' for object of type '${typeName}'`);
}

export function formatText(text: string, spec: FormatSpec): string {
  const refuse = (what: string) => valueError(`${what} not allowed in string format specifier`);
  if (spec.type !== "s") throw unknownType(spec, "str");
  if (spec.sign) throw refuse(spec.sign === " " ? "Space" : "Sign");
  if (spec.noNegativeZero) throw refuse("Negative zero coercion (z)");
  if (spec.alternate) throw refuse("Alternate form (#)");
  if (spec.align === "=") throw refuse("'=' alignment");
  const cut = spec.precision === undefined ? text : text.slice(0, unitOffset(text, spec.precision));
  return pad(cut, spec.width, spec.align, spec.fill);
}

/** Groups `digits`, first adding zeros until the result is `width` long. */
function grouped(digits: string, spec: FormatSpec, width: number): string {
  const size = /[boxX]/.test(spec.type) ? 4 : 3;
  const padded = digits.padStart(width - Math.floor((width - 1) / (size + 1)), "0");
  const groups: string[] = [];
  for (let end = padded.length; end > 0; end -= size)
    groups.push(padded.slice(Math.max(end - size, 0), end));
  return groups.reverse().join(spec.grouping);
}

/** Lays out a number: its sign, a prefix such as `0x`, its whole digits and whatever follows them. */
export function layOutNumber(
  spec: FormatSpec,
  negative: boolean,
  prefix: string,
  digits: string,
  rest: string,
): string {
  const lead = (negative ? "-" : spec.sign === "-" ? "" : spec.sign) + prefix;
  const zeroPadded = spec.align === "=" && spec.fill === "0";
  const digitsWidth = zeroPadded ? spec.width - lead.length - rest.length : 0;
  const body = (spec.grouping && digits ? grouped(digits, spec, digitsWidth) : digits) + rest;
  if (spec.align === "=") return lead + pad(body, spec.width - lead.length, ">", spec.fill);
  return pad(lead + body, spec.width, spec.align, spec.fill);
}

/** Lays out a magnitude that is already written in decimal, or is a word such as `inf`. */
export function layOutDecimal(spec: FormatSpec, negative: boolean, magnitude: string): string {
  const whole = /^\d*/.exec(magnitude)?.[0] ?? "";
  const signed = negative && !(spec.noNegativeZero && /^[0.]+(?:[eE%]|$)/.test(magnitude));
  return layOutNumber(spec, signed, "", whole, magnitude.slice(whole.length));
}
