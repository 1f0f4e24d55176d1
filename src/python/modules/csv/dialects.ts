import {
  findAttribute,
  isTruthy,
  type Keywords,
  nativeType,
  type PyType,
  strValue,
  toIndex,
  toText,
  typeError,
  type Value,
} from "../../runtime/index.ts";
import { codePointLength } from "../../text/code-points.ts";
import { csvError, type Dialect, QUOTING } from "./records.ts";

const EXCEL: Dialect = {
  delimiter: ",",
  quotechar: '"',
  escapechar: null,
  doublequote: true,
  skipinitialspace: false,
  lineterminator: "\r\n",
  quoting: QUOTING.QUOTE_MINIMAL,
  strict: false,
};

export const dialectType = nativeType("csv.Dialect");

function dialectClass(name: string, changes: Partial<Dialect>): PyType {
  const type = nativeType(`csv.${name}`, dialectType);
  for (const [key, value] of Object.entries({ ...EXCEL, ...changes })) type.members.set(key, value);
  return type;
}

export const DIALECTS = new Map([
  ["excel", dialectClass("excel", {})],
  ["excel-tab", dialectClass("excel_tab", { delimiter: "\t" })],
  ["unix", dialectClass("unix_dialect", { lineterminator: "\n", quoting: QUOTING.QUOTE_ALL })],
]);

/** A dialect, given by name or as an object, with the settings that keywords override. */
export function resolveDialect(named: Value | undefined, overrides: Keywords): Dialect {
  const base = typeof named === "string" ? DIALECTS.get(named) : (named ?? null);
  if (base === undefined) throw csvError("unknown dialect");
  const unknown = [...overrides.keys()].find((key) => !Object.hasOwn(EXCEL, key));
  if (unknown) throw typeError(`'${unknown}' is an invalid keyword argument for this function`);
  const setting = (key: keyof Dialect): Value => {
    const value = overrides.has(key) ? overrides.get(key) : findAttribute(base, key);
    return value === undefined ? EXCEL[key] : value;
  };
  const character = (key: keyof Dialect) => {
    const text = strValue(setting(key)) ?? "";
    if (codePointLength(text) !== 1) throw typeError(`"${key}" must be a 1-character string`);
    return text;
  };
  const quotechar = setting("quotechar") === null ? null : character("quotechar");
  const quoting =
    quotechar === null && !overrides.has("quoting")
      ? QUOTING.QUOTE_NONE
      : toIndex(setting("quoting"));
  if (quoting < 0 || quoting > QUOTING.QUOTE_NONE) throw typeError('bad "quoting" value');
  if (quotechar === null && quoting !== QUOTING.QUOTE_NONE)
    throw typeError("quotechar must be set if quoting enabled");
  return {
    delimiter: character("delimiter"),
    quotechar,
    escapechar: setting("escapechar") === null ? null : character("escapechar"),
    doublequote: isTruthy(setting("doublequote")),
    skipinitialspace: isTruthy(setting("skipinitialspace")),
    lineterminator: toText(setting("lineterminator"), '"lineterminator"'),
    quoting,
    strict: isTruthy(setting("strict")),
  };
}
