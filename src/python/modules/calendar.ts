import {
  defineMethods,
  getItem,
  nativeFunctions,
  nativeType,
  PyList,
  PyObject,
  PyTuple,
  toArray,
  toIndex,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { civilDate, PyDate } from "./datetime/date.ts";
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

export const calendar: Members = {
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
    "monthcalendar(year, month)": (year, month) => {
      const [blanks, days] = monthRange(year, month);
      const dayAt = (cell: number) =>
        cell < blanks || cell >= blanks + days ? 0 : cell - blanks + 1;
      const weekAt = (row: number) =>
        new PyList(DAY_NAMES.map((_, column) => dayAt(7 * row + column)));
      return new PyList(
        Array.from({ length: Math.ceil((blanks + days) / 7) }, (_, row) => weekAt(row)),
      );
    },
    "timegm(tuple)": (fields) => {
      const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] =
        toArray(fields).map(toIndex);
      const days = toOrdinal(new PyDate({ year, month, day: 1 })) + day - 1 - EPOCH_ORDINAL;
      return ((days * 24 + hour) * 60 + minute) * 60 + second;
    },
  }),
};
