/** `datetime`. The local zone is always UTC, whatever the server's is. */
import {
  call,
  callMethod,
  defineClassMethods,
  defineConstructor,
  defineDataHooks,
  defineMethods,
  floatToInt,
  isTruthy,
  NotImplemented,
  nativeType,
  type PyType,
  refuseMembers,
  toFloat,
  toText,
  typeError,
  type Value,
} from "../../runtime/index.ts";
import { roundFloat } from "../../text/float-digits.ts";
import { ratioToFloat } from "../../types/ratio.ts";
import { float, type Optional } from "../declare.ts";
import { civilDate, dateAt, dateFields, dateType, invalidIso, PyDate } from "./date.ts";
import { type CivilDate, EPOCH_ORDINAL, LAST_ORDINAL, toOrdinal } from "./gregorian.ts";
import {
  clockAt,
  clockMicroseconds,
  dateText,
  parseDate,
  parseTime,
  type ZonedClock,
} from "./iso-format.ts";
import type { Moment } from "./strftime.ts";
import { strptime } from "./strptime.ts";
import {
  clockFields,
  defineTimeOfDay,
  elapsed,
  LAST_INSTANT,
  MIDNIGHT,
  momentOf,
  PyTime,
  savedTime,
  type Timed,
  type TimeOfDay,
  timeOfDay,
  timeText,
  utcOffset,
} from "./time.ts";
import { DAY, SECOND, TimeDelta } from "./timedelta.ts";
import { askZone, checkedZone, fixedZone } from "./zones.ts";

export const datetimeType = nativeType<DateTime>("datetime.datetime", dateType);

export class DateTime extends PyDate implements Timed {
  readonly time: TimeOfDay;

  constructor(date: CivilDate, time: TimeOfDay, type: PyType = datetimeType) {
    super(date, type);
    this.time = time;
  }

  get zoneSubject(): Value {
    return this;
  }

  /** Counted from the start of 1970. */
  get wallClock(): bigint {
    return BigInt(toOrdinal(this) - EPOCH_ORDINAL) * DAY + BigInt(clockMicroseconds(this.time));
  }

  override moment(): Moment {
    return momentOf(this, this);
  }

  override daylightFlag(): number {
    const saving = askZone(this.time.tzinfo, "dst", this);
    return saving === null ? -1 : Number(isTruthy(saving));
  }
}

export function atWallClock(wallClock: bigint, tzinfo: Value, type: PyType, fold = 0): DateTime {
  const { days, withinDay } = new TimeDelta(wallClock);
  return new DateTime(dateAt(EPOCH_ORDINAL + days), { ...clockAt(withinDay), tzinfo, fold }, type);
}

/** `instant` counts microseconds from the start of 1970 in UTC. */
function atInstant(instant: bigint, zone: Value, type: PyType): Value {
  const utc = atWallClock(instant, checkedZone(zone), type);
  return zone === null ? utc : callMethod(zone, "fromutc", [utc]);
}

function timestampInstant(timestamp: Value): bigint {
  const seconds = toFloat(timestamp);
  return BigInt(floatToInt(seconds)) * SECOND + BigInt(roundFloat((seconds % 1) * 1e6, 0));
}

const instantOf = (self: DateTime) => self.wallClock - BigInt(utcOffset(self) ?? 0);
const now = () => BigInt(Date.now()) * 1000n;
const isoText = (self: DateTime, separator: Value = "T", timespec?: Value) =>
  dateText(self) + toText(separator) + timeText(self, timespec);

function fromFields(
  type: PyType,
  [year = null, month = null, day = null, ...time]: Optional[],
): DateTime {
  return new DateTime(civilDate(year, month, day), timeOfDay(time), type);
}

function fromParsed(cls: PyType, date: CivilDate, clock: ZonedClock, zoneName?: string): Value {
  return call(cls, [...dateFields(date), ...clockFields(clock), fixedZone(clock.offset, zoneName)]);
}

const shifted = (direction: 1n | -1n) => (self: DateTime, other: Value) =>
  other instanceof TimeDelta
    ? atWallClock(self.wallClock + direction * other.microseconds, self.time.tzinfo, self.type)
    : NotImplemented;

defineTimeOfDay(datetimeType, dateFields);
defineConstructor(
  datetimeType,
  "datetime(year, month, day, hour?, minute?, second?, microsecond?, tzinfo?, *, fold?)",
  (cls, ...fields) => fromFields(cls, fields),
);

defineClassMethods(datetimeType, {
  "now(tz?)": (cls, zone = null) => atInstant(now(), zone, cls),
  "utcnow()": (cls) => atInstant(now(), null, cls),
  "fromtimestamp(timestamp, tz?)": (cls, timestamp, zone = null) =>
    atInstant(timestampInstant(timestamp), zone, cls),
  "utcfromtimestamp(timestamp, /)": (cls, timestamp) =>
    atInstant(timestampInstant(timestamp), null, cls),
  "combine(date, time, tzinfo?)": (cls, date, time, zone) => {
    if (!(date instanceof PyDate && time instanceof PyTime))
      throw typeError("combine() takes a datetime.date and a datetime.time");
    return new DateTime(date, timeOfDay([...clockFields(time.time), zone], time.time), cls);
  },
  "strptime(date_string, format, /)": (cls, text, format) => {
    const parsed = strptime(
      toText(text, "strptime() argument 1"),
      toText(format, "strptime() argument 2"),
    );
    return fromParsed(cls, parsed, parsed, parsed.zoneName);
  },
  "fromisoformat(date_string, /)": (cls, text) => {
    const parsed = parseDate(toText(text, "fromisoformat: argument"));
    const clock = parsed && parseTime(parsed.rest === "" ? "00" : parsed.rest.replace(/^./su, ""));
    if (!parsed || !clock) throw invalidIso(text);
    return fromParsed(cls, parsed.date, clock);
  },
});

defineMethods(datetimeType, {
  "date()": (self) => new PyDate(self),
  "time()": (self) => new PyTime({ ...self.time, tzinfo: null }),
  "timetz()": (self) => new PyTime(self.time),
  "timestamp()": (self) => float(ratioToFloat([instantOf(self), SECOND])),
  "isoformat(sep?, timespec?)": isoText,
  "astimezone(tz?)": (self, zone) =>
    zone && zone === self.time.tzinfo
      ? self
      : atInstant(instantOf(self), zone ?? fixedZone(0, "UTC"), self.type),
  "replace(year?, month?, day?, hour?, minute?, second?, microsecond?, tzinfo?, *, fold?)": (
    self,
    year = self.year,
    month = self.month,
    day = self.day,
    ...time
  ) => new DateTime(civilDate(year, month, day), timeOfDay(time, self.time), self.type),
  "__add__(other, /)": shifted(1n),
  "__radd__(other, /)": shifted(1n),
  "__sub__(other, /)": (self, other) => {
    if (!(other instanceof DateTime)) return shifted(-1n)(self, other);
    const apart = elapsed(self, other);
    if (apart === undefined)
      throw typeError("can't subtract offset-naive and offset-aware datetimes");
    return new TimeDelta(apart);
  },
  "__str__()": (self) => isoText(self, " "),
});

datetimeType.members
  .set("min", new DateTime(dateAt(1), MIDNIGHT))
  .set("max", new DateTime(dateAt(LAST_ORDINAL), LAST_INSTANT));
refuseMembers(datetimeType, "utctimetuple");
defineDataHooks(datetimeType, {
  toJson: (self) => isoText(self),
  keep: {
    save: (self) => [...dateFields(self), ...savedTime(self.time)],
    restore: (parts) => fromFields(datetimeType, parts),
  },
});
