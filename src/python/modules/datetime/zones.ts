/** `tzinfo` and `timezone`. */
import {
  binary,
  call,
  callMethod,
  defineConstructor,
  defineDataHooks,
  defineMethods,
  exceptions,
  hashOf,
  isInstance,
  NotImplemented,
  nativeType,
  PyObject,
  pyError,
  repr,
  toText,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { abs } from "../../types/ratio.ts";
import { callText } from "../declare.ts";
import { offsetText } from "./iso-format.ts";
import { DAY, SECOND, TimeDelta } from "./timedelta.ts";

export const tzinfoType = nativeType<PyObject>("datetime.tzinfo");
export const timezoneType = nativeType<TimeZone>("datetime.timezone", tzinfoType);

class TimeZone extends PyObject {
  readonly offset: TimeDelta;
  readonly name: string | undefined;

  constructor(offset: TimeDelta, name?: string) {
    super(timezoneType);
    this.offset = offset;
    this.name = name;
  }
}

export const UTC = new TimeZone(new TimeDelta(0n));

function checkedOffset(offset: Value): TimeDelta {
  if (!(offset instanceof TimeDelta))
    throw typeError(`offset must be a timedelta, not ${typeName(offset)}`);
  if (abs(offset.microseconds) < DAY) return offset;
  throw valueError(
    `offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not ${repr(offset)}.`,
  );
}

/** The zone that parsed text named: `offset` is in microseconds. */
export function fixedZone(offset: number | null, name?: string): Value {
  return offset === null
    ? null
    : call(timezoneType, [new TimeDelta(BigInt(offset)), ...(name ? [name] : [])]);
}

export function checkedZone(zone: Value): Value {
  if (zone === null || isInstance(zone, tzinfoType)) return zone;
  throw typeError(
    `tzinfo argument must be None or of a tzinfo subclass, not type '${typeName(zone)}'`,
  );
}

/** Asks a zone about a moment, or about `None` for a bare time. */
export function askZone(
  zone: Value,
  question: "utcoffset" | "dst" | "tzname",
  moment: Value,
): Value {
  return zone === null ? null : callMethod(zone, question, [moment]);
}

/** In microseconds. */
export function offsetOf(zone: Value, moment: Value): number | null {
  const offset = zone instanceof TimeZone ? zone.offset : askZone(zone, "utcoffset", moment);
  return offset === null ? null : Number(checkedOffset(offset).microseconds);
}

const unwritten = (name: string) => () => {
  throw pyError(exceptions.NotImplementedError, `a tzinfo subclass must implement ${name}()`);
};

defineConstructor(tzinfoType, "tzinfo(*args, **kwargs)", (cls) => new PyObject(cls));
defineMethods(tzinfoType, {
  "utcoffset(dt, /)": unwritten("utcoffset"),
  "dst(dt, /)": unwritten("dst"),
  "tzname(dt, /)": unwritten("tzname"),
  "fromutc(dt, /)": (self, moment) => {
    const standard = binary(
      "+",
      moment,
      binary("-", askZone(self, "utcoffset", moment), askZone(self, "dst", moment)),
    );
    return binary("+", standard, askZone(self, "dst", standard));
  },
});

const nameOf = ({ name, offset }: TimeZone) =>
  name ?? `UTC${offsetText(Number(offset.microseconds) || null)}`;
const argumentsOf = ({ name, offset }: TimeZone) =>
  name === undefined ? [offset] : [offset, name];

defineConstructor(timezoneType, "timezone(offset, name?)", (_, offset, name) => {
  const isUtc = checkedOffset(offset).microseconds === 0n && name === undefined;
  return isUtc
    ? UTC
    : new TimeZone(checkedOffset(offset), name === undefined ? name : toText(name));
});
defineMethods(timezoneType, {
  "utcoffset(dt, /)": (self) => self.offset,
  "dst(dt, /)": () => null,
  "tzname(dt, /)": nameOf,
  "fromutc(dt, /)": (self, moment) => binary("+", moment, self.offset),
  "__eq__(other, /)": (self, other) =>
    other instanceof TimeZone
      ? self.offset.microseconds === other.offset.microseconds
      : NotImplemented,
  "__hash__()": (self) => hashOf(self.offset),
  "__str__()": nameOf,
  "__repr__()": (self) =>
    self === UTC ? "datetime.timezone.utc" : callText("datetime.timezone", argumentsOf(self)),
});
const WIDEST = DAY - 60n * SECOND;
timezoneType.members
  .set("utc", UTC)
  .set("min", new TimeZone(new TimeDelta(-WIDEST)))
  .set("max", new TimeZone(new TimeDelta(WIDEST)));
defineDataHooks(timezoneType, {
  toJson: nameOf,
  keep: { save: argumentsOf, restore: (parts) => call(timezoneType, parts) },
});
