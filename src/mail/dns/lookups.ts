import type { Resolver } from "node:dns/promises";

export type Dns = Pick<Resolver, "resolve" | "resolveTxt" | "resolveMx">;

/** A time-out, SERVFAIL or refusal, which says nothing of what DNS holds. */
export class NoAnswer extends Error {}

/** DNS answered that there is no such record, or no record can have such a name. */
const ABSENT = ["ENOTFOUND", "ENODATA", "EBADNAME"];

export async function recordsOf<Found>(query: Promise<Found[]>): Promise<Found[]> {
  try {
    return await query;
  } catch (error) {
    const { code = "an error" } = error as NodeJS.ErrnoException;
    if (ABSENT.includes(code)) return [];
    throw new NoAnswer(code, { cause: error });
  }
}

/** Each TXT record at a name, with its strings joined (RFC 6376, 3.6.2.2). */
export async function textsAt(dns: Dns, name: string): Promise<string[]> {
  const records = await recordsOf(dns.resolveTxt(name));
  return records.map((strings) => strings.join(""));
}

/** Reads `a=1; b=2`, the syntax of DKIM and DMARC records (RFC 6376, 3.2). */
export function tagsOf(text: string): Map<string, string> {
  const pairs = text.split(";").map((tag) => {
    const [name = "", ...value] = tag.replace(/\s/g, "").split("=");
    return [name, value.join("=")] as const;
  });
  return new Map(pairs);
}
