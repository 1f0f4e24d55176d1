/** `time`, and the time of day that `datetime` shares with it. */
import {
  type Comparison,
  call,
  comparisons,
  defineClassMethods,
  defineComparisons,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  hashOf,
  isInstance,
  NotImplemented,
  nativeType,
  normalizeInt,
  PyObject,
  type PyType,
  str,
  toIndex,
  toText,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { callText, type Optional, reprName } from "../declare.ts";
import { dateType, formatWithStrftime, invalidIso } from "./date.ts";
import type { CivilDate, ClockTime } from "./gregorian.ts";
import { clockAt, clockMicroseconds, clockText, offsetText, parseTime } from "./iso-format.ts";
import { type Moment, strftime } from "./strftime.ts";
import { DAY, TimeDelta } from "./timedelta.ts";
import { askZone, checkedZone, fixedZone, offsetOf } from "./zones.ts";

export interface TimeOfDay extends ClockTime {
  readonly tzinfo: Value;
  readonly fold: number;
}

/** What `time` and `datetime` have in common. */
export interface Timed extends PyObject {
  readonly time: TimeOfDay;
  /** What the zone is asked about. */
  readonly zoneSubject: Value;
  /** Microseconds on its own clock, from any fixed start. */
  readonly wallClock: bigint;
}

export const MIDNIGHT: TimeOfDay = { ...clockAt(0), tzinfo: null, fold: 0 };
export const LAST_INSTANT: TimeOfDay = { ...MIDNIGHT, ...clockAt(Number(DAY) - 1) };

/** Reads the arguments `hour, minute, second, microsecond, tzinfo, fold`; `base` fills the gaps. */
export function timeOfDay(args: readonly Optional[], base = MIDNIGHT): TimeOfDay {
  const field = (at: number, name: keyof ClockTime | "fold", most: number) => {
    const value = args[at] === undefined ? base[name] : toIndex(args[at]);
    if (value < 0 || value > most) throw valueError(`${name} must be in 0..${most}`);
    return value;
  };
  return {
    hour: field(0, "hour", 23),
    minute: field(1, "minute", 59),
    second: field(2, "second", 59),
    microsecond: field(3, "microsecond", 999_999),
    tzinfo: args[4] === undefined ? base.tzinfo : checkedZone(args[4]),
    fold: field(5, "fold", 1),
  };
}

export const clockFields = ({ hour, minute, second, microsecond }: ClockTime) => [
  hour,
  minute,
  second,
  microsecond,
];
export const savedTime = (time: TimeOfDay) => [...clockFields(time), time.tzinfo, time.fold];
export const utcOffset = (self: Timed) => offsetOf(self.time.tzinfo, self.zoneSubject);
export const timeText = (self: Timed, timespec: Value = "auto") =>
  clockText(self.time, toText(timespec)) + offsetText(utcOffset(self));

export function momentOf(self: Timed, { year, month, day }: CivilDate): Moment {
  const zoneName = () => str(askZone(self.time.tzinfo, "tzname", self.zoneSubject) ?? "");
  return { year, month, day, ...self.time, offset: utcOffset(self), zoneName };
}

/** Microseconds from `other` to `self`, unless only one of them has a zone. One zone means wall time. */
export function elapsed(self: Timed, other: Timed): bigint | undefined {
  const apart = self.wallClock - other.wallClock;
  if (self.time.tzinfo === other.time.tzinfo) return apart;
  const [own, others] = [utcOffset(self), utcOffset(other)];
  return (own === null) === (others === null)
    ? apart - BigInt((own ?? 0) - (others ?? 0))
    : undefined;
}

export function defineTimeOfDay<Self extends Timed>(
  type: PyType<Self>,
  leadingFields: (self: Self) => number[],
): void {
  for (const name of ["hour", "minute", "second", "microsecond", "tzinfo", "fold"] as const) {
    defineGetters(type, { [name]: (self: Self) => self.time[name] });
  }
  defineComparisons(type, (operator, self, other) => {
    if (!isInstance(other, type))
      return type.name === "datetime" && isInstance(other, dateType)
        ? unordered(operator, "datetime.datetime to datetime.date")
        : NotImplemented;
    const apart = elapsed(self, other as Self);
    return apart === undefined
      ? unordered(operator, `offset-naive and offset-aware ${type.name}s`)
      : comparisons[operator].holds(Number(apart));
  });
  defineMethods(type, {
    "utcoffset()": (self) => askZone(self.time.tzinfo, "utcoffset", self.zoneSubject),
    "dst()": (self) => askZone(self.time.tzinfo, "dst", self.zoneSubject),
    "tzname()": (self) => askZone(self.time.tzinfo, "tzname", self.zoneSubject),
    "__hash__()": (self) => hashOf(normalizeInt(self.wallClock - BigInt(utcOffset(self) ?? 0))),
    "__repr__()": (self) => {
      const { second, microsecond, tzinfo, fold } = self.time;
      const clock = clockFields(self.time).slice(0, microsecond ? 4 : second ? 3 : 2);
      const named = Object.entries({ fold, tzinfo }).filter(([, value]) => value);
      return callText(
        reprName(self.type),
        [...leadingFields(self), ...clock],
        type.name === "time" ? named.reverse() : named,
      );
    },
  });
  type.members.set("resolution", new TimeDelta(1n));
}

function unordered(operator: Comparison, operands: string): boolean {
  if (operator === "==" || operator === "!=") return operator === "!=";
  throw typeError(`can't compare ${operands}`);
}

export const timeType = nativeType<PyTime>("datetime.time");

export class PyTime extends PyObject implements Timed {
  readonly time: TimeOfDay;
  readonly zoneSubject = null;

  constructor(time: TimeOfDay, type: PyType = timeType) {
    super(type);
    this.time = time;
  }

  get wallClock(): bigint {
    return BigInt(clockMicroseconds(this.time));
  }
}

defineTimeOfDay(timeType, () => []);
defineConstructor(
  timeType,
  "time(hour?, minute?, second?, microsecond?, tzinfo?, *, fold?)",
  (cls, ...args) => new PyTime(timeOfDay(args), cls),
);
defineClassMethods(timeType, {
  "fromisoformat(time_string, /)": (cls, text) => {
    const parsed = parseTime(toText(text, "fromisoformat: argument").replace(/^T/, ""));
    if (!parsed) throw invalidIso(text);
    return call(cls, [...clockFields(parsed), fixedZone(parsed.offset)]);
  },
});
defineMethods(timeType, {
  "isoformat(timespec?)": timeText,
  "strftime(format)": (self, format) =>
    strftime(toText(format), momentOf(self, { year: 1900, month: 1, day: 1 })),
  "replace(hour?, minute?, second?, microsecond?, tzinfo?, *, fold?)": (self, ...args) =>
    new PyTime(timeOfDay(args, self.time), self.type),
  "__str__()": (self) => timeText(self),
  "__format__(format_spec, /)": formatWithStrftime,
});
timeType.members.set("min", new PyTime(MIDNIGHT)).set("max", new PyTime(LAST_INSTANT));
defineDataHooks(timeType, {
  toJson: (self) => timeText(self),
  keep: { save: (self) => savedTime(self.time), restore: (parts) => new PyTime(timeOfDay(parts)) },
});
