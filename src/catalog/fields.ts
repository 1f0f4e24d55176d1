import { z } from "zod";

// The pieces that declarations share. Each normalises what it accepts.

export const Id = z.guid({ error: unlessMissing("must be a UUID") }).toLowerCase();

export const AccountId = Id.describe("The account's UUID");

export const Name = z
  .string()
  .trim()
  .min(1, "must not be empty")
  .max(200, "must be at most 200 characters")
  .regex(/^\P{Cc}*$/u, "must be one line, without control characters");

export const Password = z
  .string()
  .min(10, "must be at least 10 characters")
  .max(256, "must be at most 256 characters");

/** As a result: RFC 3339 in UTC. */
export const Time = z.string().meta({ format: "date-time" });

/** As an argument: RFC 3339 with any offset, turned into the stored form. */
export const Instant = z.iso
  .datetime({ offset: true, error: unlessMissing("must be a time like 2030-01-31T09:00:00Z") })
  .transform((text) => new Date(text).toISOString())
  // An offset can carry a time into a year with a sign, which would sort wrongly as text.
  .refine((stored) => /^\d/.test(stored), "must be in the years 0000 to 9999, in UTC");

export const Empty = z.strictObject({});

/** One of a few words, read in any case. */
export function word<const Word extends string>(words: readonly [Word, ...Word[]]) {
  const lowered = (value: unknown) => (typeof value === "string" ? value.toLowerCase() : value);
  return z.preprocess(lowered, z.enum(words));
}

/** Any text is a valid filter: one that nothing has gives an empty page. */
export const StatusFilter = z.string().trim().toLowerCase();

/** Leaves the wording for an absent argument to the parser, which is the same for all. */
function unlessMissing(message: string): (issue: { input?: unknown }) => string | undefined {
  return (issue) => (issue.input === undefined ? undefined : message);
}
