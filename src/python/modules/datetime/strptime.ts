import { unsupported, valueError } from "../../runtime/index.ts";
import { strRepr } from "../../text/quoting.ts";
import {
  type CivilDate,
  DAY_NAMES,
  fromIsoWeek,
  fromOrdinal,
  MONTH_NAMES,
  toOrdinal,
  weekday,
} from "./gregorian.ts";
import { parseOffset, type ZonedClock } from "./iso-format.ts";
import { COMPOSITES } from "./strftime.ts";

/** The text that each directive matched. */
type Fields = Partial<Record<string, string>>;

const abbreviated = (names: readonly string[]) => names.map((name) => name.slice(0, 3));
const TO_TWELVE = "1[0-2]|0[1-9]|[1-9]";
const WEEK = "5[0-3]|[0-4]\\d|\\d";

const DIRECTIVES: Fields = {
  a: abbreviated(DAY_NAMES).join("|"),
  A: DAY_NAMES.join("|"),
  b: abbreviated(MONTH_NAMES).join("|"),
  B: MONTH_NAMES.join("|"),
  d: "3[01]|[12]\\d|[0 ]?[1-9]",
  f: "\\d{1,6}",
  G: "\\d{4}",
  H: "2[0-3]|[01]?\\d",
  I: TO_TWELVE,
  j: "36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0{0,2}[1-9]",
  m: TO_TWELVE,
  M: "[0-5]?\\d",
  p: "am|pm",
  S: "6[01]|[0-5]?\\d",
  u: "[1-7]",
  U: WEEK,
  V: "5[0-3]|0[1-9]|[1-4]?\\d",
  w: "[0-6]",
  W: WEEK,
  y: "\\d\\d",
  Y: "\\d{4}",
  z: "[+-]\\d\\d:?[0-5]\\d(?::?[0-5]\\d(?:\\.\\d{1,6})?)?|Z",
  Z: "utc|gmt",
};

function expressionFor(format: string): RegExp {
  const seen = new Set<string>();
  const translate = (part: string): string =>
    part.replace(/%(.?)|\s+|\W/gs, (token, letter: string | undefined) => {
      if (letter === undefined) return token.trim() ? `\\${token}` : "\\s+";
      if (letter === "") throw valueError(`stray % in format '${format}'`);
      if (letter === "%") return "%";
      if ("cxX".includes(letter))
        return translate(COMPOSITES.get(letter)?.replace("%e", "%d") ?? "");
      if (!DIRECTIVES[letter])
        throw valueError(`'${letter}' is a bad directive in format '${format}'`);
      if (seen.has(letter)) throw unsupported(`repeating %${letter} in a strptime format`);
      seen.add(letter);
      return `(?<${letter}>${DIRECTIVES[letter]})`;
    });
  return new RegExp(`^${translate(format)}`, "i");
}

function nameIndex(names: readonly string[], name: string): number {
  return names.findIndex((known) => known.toLowerCase().startsWith(name.toLowerCase()));
}

function weekdayOf({ a, A, u, w }: Fields): number | undefined {
  const name = A ?? a;
  if (name) return nameIndex(DAY_NAMES, name);
  return (u ?? w) ? (Number(u ?? w) + 6) % 7 : undefined;
}

function dateOf(fields: Fields): CivilDate {
  const { b, B, d = 1, G, j, m = 1, U, V, W, y, Y } = fields;
  const year = y ? Number(y) + (Number(y) < 69 ? 2000 : 1900) : Number(Y ?? 1900);
  const day = weekdayOf(fields);
  if (G || V) {
    if (G && V && day !== undefined && !Y && !y && !j)
      return fromIsoWeek(Number(G), Number(V), day + 1);
    throw valueError(
      "ISO week directive '%V' must be used with the ISO year directive '%G' and a weekday directive",
    );
  }
  const newYear = { year, month: 1, day: 1 };
  if (j) return fromOrdinal(toOrdinal(newYear) + Number(j) - 1);
  if ((U ?? W) && day !== undefined) {
    const shift = U ? 1 : 0;
    const [first, wanted, week] = [
      (weekday(newYear) + shift) % 7,
      (day + shift) % 7,
      Number(U ?? W),
    ];
    const weekStart = week === 0 ? -first : ((7 - first) % 7) + 7 * (week - 1);
    return fromOrdinal(toOrdinal(newYear) + weekStart + wanted);
  }
  const monthName = B ?? b;
  return {
    year,
    month: monthName ? nameIndex(MONTH_NAMES, monthName) + 1 : Number(m),
    day: Number(d),
  };
}

export function strptime(
  text: string,
  format: string,
): CivilDate & ZonedClock & { zoneName?: string } {
  const match = expressionFor(format).exec(text);
  const fields: Fields = match?.groups ?? {};
  const { f = "", H = 0, I, M = 0, p, S = 0, z, Z } = fields;
  const offset = z ? parseOffset(z) : null;
  if (!match || offset === undefined) {
    throw valueError(`time data ${strRepr(text)} does not match format ${strRepr(format)}`);
  }
  if (match[0] !== text)
    throw valueError(`unconverted data remains: ${text.slice(match[0].length)}`);
  return {
    ...dateOf(fields),
    hour: I ? (Number(I) % 12) + (p?.toLowerCase() === "pm" ? 12 : 0) : Number(H),
    minute: Number(M),
    second: Number(S),
    microsecond: Number(f.padEnd(6, "0")),
    offset,
    zoneName: Z,
  };
}
