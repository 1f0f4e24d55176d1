/** The proleptic Gregorian calendar. An ordinal counts days, with 1 January of year 1 as day 1. */

export interface CivilDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export interface ClockTime {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly microsecond: number;
}

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(
    " ",
  );
export const DAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

export const EPOCH_ORDINAL = 719_163;
export const LAST_ORDINAL = 3_652_059;
const DAY_MS = 86_400_000;

export function isLeap(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

export function toOrdinal({ year, month, day }: CivilDate): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / DAY_MS + EPOCH_ORDINAL;
}

export function fromOrdinal(ordinal: number): CivilDate {
  const date = new Date((ordinal - EPOCH_ORDINAL) * DAY_MS);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function daysInMonth(year: number, month: number): number {
  return fromOrdinal(toOrdinal({ year, month: month + 1, day: 0 })).day;
}

/** Monday is 0. */
export function weekday(date: CivilDate): number {
  return (((toOrdinal(date) + 6) % 7) + 7) % 7;
}

export function dayOfYear(date: CivilDate): number {
  return toOrdinal(date) - toOrdinal({ year: date.year, month: 1, day: 0 });
}

/** An ISO week belongs to the year that holds its Thursday. */
export function toIsoWeek(date: CivilDate): [year: number, week: number, day: number] {
  const thursday = fromOrdinal(toOrdinal(date) - weekday(date) + 3);
  return [thursday.year, Math.ceil(dayOfYear(thursday) / 7), weekday(date) + 1];
}

export function fromIsoWeek(year: number, week: number, day: number): CivilDate {
  const fourth = { year, month: 1, day: 4 };
  return fromOrdinal(toOrdinal(fourth) - weekday(fourth) + (week - 1) * 7 + day - 1);
}
