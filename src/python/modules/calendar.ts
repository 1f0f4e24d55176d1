import {
  defineConstructor,
  defineMethods,
  getItem,
  iteratorOver,
  iteratorType,
  nativeFunctions,
  nativeType,
  PyList,
  PyObject,
  PyTuple,
  refuseMembers,
  toArray,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { floorModulo } from "../types/numeric.ts";
import { civilDate, dateAt, PyDate } from "./datetime/date.ts";
import {
  DAY_NAMES,
  daysInMonth,
  EPOCH_ORDINAL,
  isLeap,
  MONTH_NAMES,
  toOrdinal,
  weekday,
} from "./datetime/gregorian.ts";
import type { Members } from "./declare.ts";

/** Its slices are lists, but unlike a list it cannot change, so every program may share it. */
const namesType = nativeType<Names>("calendar._localized_names");

class Names extends PyObject {
  readonly names: readonly string[];

  constructor(names: readonly string[]) {
    super(namesType);
    this.names = names;
  }
}

defineMethods(namesType, {
  "__len__()": (self) => self.names.length,
  "__getitem__(index, /)": (self, index) => getItem(new PyList([...self.names]), index),
});

const abbreviated = (names: string[]) => names.map((name) => name.slice(0, 3));
const leapsBefore = (year: number) =>
  Math.floor((year - 1) / 4) - Math.floor((year - 1) / 100) + Math.floor((year - 1) / 400);

function monthRange(year: Value, month: Value): [firstWeekday: number, days: number] {
  const first = civilDate(year, month, 1);
  if (first.month < 1 || first.month > 12)
    throw valueError(`bad month number ${first.month}; must be 1-12`);
  return [weekday(new PyDate(first)), daysInMonth(first.year, first.month)];
}

/** A day in a month's grid of whole weeks. */
interface Cell {
  readonly ordinal: number;
  /** 0 in the months before and after. */
  readonly day: number;
}

function cellsOf(firstWeekday: number, year: Value, month: Value): Cell[] {
  const [start, days] = monthRange(year, month);
  const blanks = floorModulo(start - firstWeekday, 7);
  const first = toOrdinal(civilDate(year, month, 1));
  return Array.from({ length: 7 * Math.ceil((blanks + days) / 7) }, (_, at) => ({
    ordinal: first + at - blanks,
    day: at < blanks || at >= blanks + days ? 0 : at - blanks + 1,
  }));
}

const dayNumber = ({ day }: Cell) => day;
const dayAndWeekday = ({ day, ordinal }: Cell) => new PyTuple([day, (ordinal + 6) % 7]);
const dateIn = ({ ordinal }: Cell) => new PyDate(dateAt(ordinal));

function inWeeks(days: Value[]): PyList {
  const weekAt = (_: unknown, row: number) => new PyList(days.slice(7 * row, 7 * row + 7));
  return new PyList(Array.from({ length: days.length / 7 }, weekAt));
}

const calendarType = nativeType<Calendar>("calendar.Calendar");
const daysType = iteratorType("generator");

class Calendar extends PyObject {
  firstWeekday = 0;
}

defineConstructor(calendarType, "Calendar(*args, **kwargs)", (cls) => new Calendar(cls));
defineMethods(calendarType, {
  "__init__(firstweekday?)": (self, first = 0) => {
    self.firstWeekday = toIndex(first);
  },
});

for (const [noun, show] of Object.entries({
  days: dayNumber,
  days2: dayAndWeekday,
  dates: dateIn,
})) {
  const days = (self: Calendar, year: Value, month: Value) =>
    cellsOf(self.firstWeekday, year, month).map((cell) => show(cell));
  defineMethods(calendarType, {
    [`itermonth${noun}(year, month)` as "name(year, month)"]: (...args: Parameters<typeof days>) =>
      iteratorOver(daysType, days(...args)),
  });
  defineMethods(calendarType, {
    [`month${noun}calendar(year, month)` as "name(year, month)"]: (
      ...args: Parameters<typeof days>
    ) => inWeeks(days(...args)),
  });
}

refuseMembers(
  calendarType,
  `firstweekday getfirstweekday setfirstweekday iterweekdays itermonthdays3 itermonthdays4
  yeardatescalendar yeardayscalendar yeardays2calendar`,
);

export const calendar: Members = {
  Calendar: calendarType,
  ...Object.fromEntries(DAY_NAMES.map((name, at) => [name.toUpperCase(), at])),
  day_name: new Names(DAY_NAMES),
  day_abbr: new Names(abbreviated(DAY_NAMES)),
  month_name: new Names(["", ...MONTH_NAMES]),
  month_abbr: new Names(["", ...abbreviated(MONTH_NAMES)]),
  ...nativeFunctions({
    "isleap(year)": (year) => isLeap(toIndex(year)),
    "leapdays(y1, y2)": (from, to) => leapsBefore(toIndex(to)) - leapsBefore(toIndex(from)),
    "weekday(year, month, day)": (...fields) => weekday(new PyDate(civilDate(...fields))),
    "monthrange(year, month)": (year, month) => new PyTuple(monthRange(year, month)),
    "monthcalendar(year, month)": (year, month) => inWeeks(cellsOf(0, year, month).map(dayNumber)),
    "timegm(tuple)": (fields) => {
      const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] =
        toArray(fields).map(toIndex);
      const days = toOrdinal(new PyDate({ year, month, day: 1 })) + day - 1 - EPOCH_ORDINAL;
      return ((days * 24 + hour) * 60 + minute) * 60 + second;
    },
  }),
};
