import {
  call,
  callMethod,
  defineClassMethods,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOrdering,
  NotImplemented,
  nativeType,
  overflowError,
  PyObject,
  PyTuple,
  type PyType,
  repr,
  str,
  toFloat,
  toIndex,
  toText,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { resultTuple } from "../collections/named-tuple.ts";
import { callText, float, reprName } from "../declare.ts";
import {
  type CivilDate,
  dayOfYear,
  daysInMonth,
  EPOCH_ORDINAL,
  fromOrdinal,
  LAST_ORDINAL,
  toIsoWeek,
  toOrdinal,
  weekday,
} from "./gregorian.ts";
import { clockAt, dateText, isoWeekDate, parseDate } from "./iso-format.ts";
import { type Moment, strftime } from "./strftime.ts";
import { DAY, TimeDelta } from "./timedelta.ts";

export const dateType = nativeType<PyDate>("datetime.date");
const isoCalendarType = resultTuple("datetime.IsoCalendarDate", "year week weekday", true);
const structTimeType = resultTuple(
  "time.struct_time",
  "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst",
  true,
);

export class PyDate extends PyObject implements CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;

  constructor({ year, month, day }: CivilDate, type: PyType = dateType) {
    super(type);
    if (year < 1 || year > 9999) throw valueError(`year ${year} is out of range`);
    if (month < 1 || month > 12) throw valueError("month must be in 1..12");
    if (day < 1 || (day > 28 && day > daysInMonth(year, month)))
      throw valueError("day is out of range for month");
    this.year = year;
    this.month = month;
    this.day = day;
  }

  /** What `strftime` may show. */
  moment(): Moment {
    const { year, month, day } = this;
    return { year, month, day, ...clockAt(0), offset: null, zoneName: () => "" };
  }

  /** 1 in daylight saving time, 0 outside it, and -1 if that is unknown. */
  daylightFlag(): number {
    return -1;
  }
}

export function civilDate(year: Value, month: Value, day: Value): CivilDate {
  return { year: toIndex(year), month: toIndex(month), day: toIndex(day) };
}

export function dateAt(ordinal: number): CivilDate {
  if (ordinal < 1 || ordinal > LAST_ORDINAL) throw overflowError("date value out of range");
  return fromOrdinal(ordinal);
}

export const invalidIso = (text: Value) => valueError(`Invalid isoformat string: ${repr(text)}`);

/** `__format__` of every type here: a spec is a `strftime` format. */
export const formatWithStrftime = (self: Value, spec: Value) =>
  spec === "" ? str(self) : callMethod(self, "strftime", [spec]);

export const dateFields = ({ year, month, day }: CivilDate) => [year, month, day];
const make = (cls: PyType, date: CivilDate) => call(cls, dateFields(date));
const atTimestamp = (seconds: number) => dateAt(EPOCH_ORDINAL + Math.floor(seconds / 86_400));
/** A `datetime` is a `date` too, but the two neither subtract nor order. */
const isPlainDate = (value: Value): value is PyDate =>
  value instanceof PyDate && value.constructor === PyDate;

const shifted = (direction: 1 | -1) => (self: PyDate, other: Value) =>
  other instanceof TimeDelta
    ? make(self.type, dateAt(toOrdinal(self) + direction * other.days))
    : NotImplemented;

defineConstructor(
  dateType,
  "date(year, month, day)",
  (cls, ...fields) => new PyDate(civilDate(...fields), cls),
);
defineGetters(dateType, {
  year: (self) => self.year,
  month: (self) => self.month,
  day: (self) => self.day,
});
defineOrdering(dateType, (self, other) =>
  isPlainDate(other) ? toOrdinal(self) - toOrdinal(other) : undefined,
);

defineClassMethods(dateType, {
  "today()": (cls) => callMethod(cls, "fromtimestamp", [float(Date.now() / 1000)]),
  "fromtimestamp(timestamp, /)": (cls, timestamp) => make(cls, atTimestamp(toFloat(timestamp))),
  "fromordinal(ordinal, /)": (cls, ordinal) => {
    if (toIndex(ordinal) < 1) throw valueError("ordinal must be >= 1");
    return make(cls, dateAt(toIndex(ordinal)));
  },
  "fromisocalendar(year, week, day)": (cls, year, week, day) =>
    make(cls, isoWeekDate(toIndex(year), toIndex(week), toIndex(day))),
  "fromisoformat(date_string, /)": (cls, text) => {
    const parsed = parseDate(toText(text, "fromisoformat: argument"));
    if (parsed?.rest !== "") throw invalidIso(text);
    return make(cls, parsed.date);
  },
});

defineMethods(dateType, {
  "isoformat()": dateText,
  "toordinal()": toOrdinal,
  "weekday()": weekday,
  "isoweekday()": (self) => weekday(self) + 1,
  "isocalendar()": (self) => new PyTuple(toIsoWeek(self), isoCalendarType),
  "ctime()": (self) => strftime("%c", self.moment()),
  "strftime(format)": (self, format) =>
    strftime(toText(format, "strftime() argument 1"), self.moment()),
  "timetuple()": (self) => {
    const { hour, minute, second } = self.moment();
    return new PyTuple(
      [
        ...dateFields(self),
        hour,
        minute,
        second,
        weekday(self),
        dayOfYear(self),
        self.daylightFlag(),
      ],
      structTimeType,
    );
  },
  "replace(year?, month?, day?)": (self, year = self.year, month = self.month, day = self.day) =>
    call(self.type, [year, month, day]),
  "__add__(other, /)": shifted(1),
  "__radd__(other, /)": shifted(1),
  "__sub__(other, /)": (self, other) =>
    isPlainDate(other)
      ? new TimeDelta(BigInt(toOrdinal(self) - toOrdinal(other)) * DAY)
      : shifted(-1)(self, other),
  "__hash__()": toOrdinal,
  "__str__()": (self) => callMethod(self, "isoformat", []),
  "__repr__()": (self) => callText(reprName(self.type), dateFields(self)),
  "__format__(format_spec, /)": formatWithStrftime,
});

dateType.members
  .set("min", new PyDate(fromOrdinal(1)))
  .set("max", new PyDate(fromOrdinal(LAST_ORDINAL)))
  .set("resolution", new TimeDelta(DAY));
defineDataHooks(dateType, {
  toJson: dateText,
  keep: { save: dateFields, restore: (parts) => call(dateType, parts) },
});
