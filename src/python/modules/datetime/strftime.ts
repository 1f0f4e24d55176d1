/** `strftime` as on Linux in the C locale, with the `%-d` family of padding flags. */
import { unsupported } from "../../runtime/index.ts";
import {
  type CivilDate,
  type ClockTime,
  DAY_NAMES,
  dayOfYear,
  MONTH_NAMES,
  toIsoWeek,
  weekday,
} from "./gregorian.ts";
import { offsetText } from "./iso-format.ts";

export interface Moment extends CivilDate, ClockTime {
  /** From UTC, in microseconds. */
  readonly offset: number | null;
  readonly zoneName: () => string;
}

export const COMPOSITES = new Map(
  Object.entries({
    c: "%a %b %e %H:%M:%S %Y",
    D: "%m/%d/%y",
    F: "%Y-%m-%d",
    r: "%I:%M:%S %p",
    R: "%H:%M",
    T: "%H:%M:%S",
    x: "%m/%d/%y",
    X: "%H:%M:%S",
  }),
);

const hour12 = (at: Moment) => at.hour % 12 || 12;
const fromSunday = (at: Moment) => (weekday(at) + 1) % 7;

/** Each number's default padding, written out to its width, and its value. */
const NUMBERS: Record<string, readonly [padding: string, value: (at: Moment) => number]> = {
  C: ["0", (at) => Math.floor(at.year / 100)],
  d: ["00", (at) => at.day],
  e: ["  ", (at) => at.day],
  g: ["00", (at) => toIsoWeek(at)[0] % 100],
  G: ["0", (at) => toIsoWeek(at)[0]],
  H: ["00", (at) => at.hour],
  I: ["00", hour12],
  j: ["000", dayOfYear],
  k: ["  ", (at) => at.hour],
  l: ["  ", hour12],
  m: ["00", (at) => at.month],
  M: ["00", (at) => at.minute],
  S: ["00", (at) => at.second],
  u: ["0", (at) => weekday(at) + 1],
  U: ["00", (at) => Math.floor((dayOfYear(at) + 6 - fromSunday(at)) / 7)],
  V: ["00", (at) => toIsoWeek(at)[1]],
  w: ["0", fromSunday],
  W: ["00", (at) => Math.floor((dayOfYear(at) + 6 - weekday(at)) / 7)],
  y: ["00", (at) => at.year % 100],
  Y: ["0", (at) => at.year],
};

const WORDS: Record<string, (at: Moment) => string | undefined> = {
  a: (at) => DAY_NAMES[weekday(at)]?.slice(0, 3),
  A: (at) => DAY_NAMES[weekday(at)],
  b: (at) => MONTH_NAMES[at.month - 1]?.slice(0, 3),
  B: (at) => MONTH_NAMES[at.month - 1],
  f: (at) => String(at.microsecond).padStart(6, "0"),
  h: (at) => strftime("%b", at),
  n: () => "\n",
  p: (at) => (at.hour < 12 ? "AM" : "PM"),
  P: (at) => (at.hour < 12 ? "am" : "pm"),
  t: () => "\t",
  z: (at) => offsetText(at.offset).replaceAll(":", ""),
  Z: (at) => at.zoneName(),
  "%": () => "%",
};

export function strftime(format: string, at: Moment): string {
  return format.replace(/%([-_0]?)(.)/gs, (directive, flag: string, letter: string) => {
    const number = NUMBERS[letter];
    if (number) {
      const [padding, value] = number;
      const fill = flag === "" ? padding : flag.replace("_", " ");
      return String(value(at)).padStart(flag === "-" ? 0 : padding.length, fill);
    }
    const composite = COMPOSITES.get(letter);
    const text = composite ? strftime(composite, at) : WORDS[letter]?.(at);
    if (text === undefined || flag) throw unsupported(`the strftime directive ${directive}`);
    return text;
  });
}
