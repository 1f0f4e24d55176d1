/** ISO 8601 text, as `isoformat` writes it and `fromisoformat` reads it. */
import { valueError } from "../../runtime/index.ts";
import { type CivilDate, type ClockTime, fromIsoWeek, toIsoWeek } from "./gregorian.ts";

export interface ZonedClock extends ClockTime {
  /** From UTC, in microseconds. */
  readonly offset: number | null;
}

const TIMESPEC_LENGTHS = new Map(
  Object.entries({ hours: 2, minutes: 5, seconds: 8, milliseconds: 12, microseconds: 15 }),
);
const DATE = /^(\d{4})(-?)(?:(\d\d)\2(\d\d)|W(\d\d)(?:\2(\d))?)/;
const CLOCK = /^(\d\d)(?:(:?)(\d\d)(?:\2(\d\d))?)?(?:[.,](\d+))?$/;

const padded = (value: number, width = 2) => String(value).padStart(width, "0");

export function dateText({ year, month, day }: CivilDate): string {
  return `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
}

export function clockText(time: ClockTime, timespec = "auto"): string {
  const length = timespec === "auto" ? (time.microsecond ? 15 : 8) : TIMESPEC_LENGTHS.get(timespec);
  if (!length) throw valueError("Unknown timespec value");
  const full = `${padded(time.hour)}:${padded(time.minute)}:${padded(time.second)}.${padded(time.microsecond, 6)}`;
  return full.slice(0, length);
}

export function clockMicroseconds(time: ClockTime): number {
  return ((time.hour * 60 + time.minute) * 60 + time.second) * 1e6 + time.microsecond;
}

export function clockAt(microseconds: number): ClockTime {
  const seconds = Math.floor(microseconds / 1e6);
  return {
    hour: Math.floor(seconds / 3600),
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
    microsecond: microseconds % 1e6,
  };
}

export function offsetText(offset: number | null): string {
  if (offset === null) return "";
  return (
    (offset < 0 ? "-" : "+") +
    clockText(clockAt(Math.abs(offset)), offset % 60e6 ? "auto" : "minutes")
  );
}

export function isoWeekDate(year: number, week: number, day: number): CivilDate {
  const monday = fromIsoWeek(year, week, 1);
  if (toIsoWeek(monday)[0] !== year) throw valueError(`Invalid week: ${week}`);
  if (day < 1 || day > 7) throw valueError(`Invalid day: ${day} (range is [1, 7])`);
  return fromIsoWeek(year, week, day);
}

/** Reads the date that `text` starts with. Its fields are not yet checked for range. */
export function parseDate(text: string): { date: CivilDate; rest: string } | undefined {
  const match = DATE.exec(text);
  if (!match) return undefined;
  const [whole, year, , month, day, week, weekDay = 1] = match;
  const date = week
    ? isoWeekDate(Number(year), Number(week), Number(weekDay))
    : { year: Number(year), month: Number(month), day: Number(day) };
  return { date, rest: text.slice(whole.length) };
}

function parseClock(text: string): ClockTime | undefined {
  const [, hour, , minute = 0, second = 0, fraction = ""] = CLOCK.exec(text) ?? [];
  if (!hour) return undefined;
  const microsecond = Number(fraction.slice(0, 6).padEnd(6, "0"));
  return { hour: Number(hour), minute: Number(minute), second: Number(second), microsecond };
}

/** Reads `Z`, `+02:00` or `-0530`, giving microseconds. */
export function parseOffset(text: string): number | undefined {
  if (text === "Z") return 0;
  const clock = /^[+-]/.test(text) ? parseClock(text.slice(1)) : undefined;
  return clock && (text.startsWith("-") ? 0 - clockMicroseconds(clock) : clockMicroseconds(clock));
}

export function parseTime(text: string): ZonedClock | undefined {
  const [, clockPart = "", zonePart] =
    /^([^Z+-]*?)(?:(?<!\.\d*) (?=[Z+-]))?([Z+-].*)?$/s.exec(text) ?? [];
  const clock = parseClock(clockPart);
  const offset = zonePart ? parseOffset(zonePart) : null;
  return clock && offset !== undefined ? { ...clock, offset } : undefined;
}
