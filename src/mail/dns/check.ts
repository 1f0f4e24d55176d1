import { checkDkim } from "./check-dkim.ts";
import { checkDmarc } from "./check-dmarc.ts";
import { checkMx } from "./check-mx.ts";
import { checkSpf } from "./check-spf.ts";
import { type Dns, NoAnswer, textsAt } from "./lookups.ts";
import { type ExpectedRecord, OWNERSHIP_PREFIX } from "./records.ts";
import { missing, ok, unknown, type Verdict, wrong } from "./verdict.ts";

/** For a whole check, however many lookups an SPF record leads to. */
const TIME_LIMIT_MS = 5000;

/** A domain's owner can publish anything, so only this much of it is repeated and stored. */
const MOST_OBSERVED = 10;
const LONGEST_TEXT = 2000;

export interface Finding extends Verdict {
  readonly name: string;
  readonly type: ExpectedRecord["type"];
  readonly purpose: ExpectedRecord["purpose"];
  readonly expected: string;
}

/** Compares each record with DNS, all at once. A lookup that fails is `unknown`, never an error. */
export async function checkRecords(
  dns: Dns,
  records: readonly ExpectedRecord[],
): Promise<Finding[]> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<Verdict>((resolve) => {
    timer = setTimeout(resolve, TIME_LIMIT_MS, unknown("ETIMEOUT"));
  });
  const findings = records.map(async (record) => {
    const verdict = await Promise.race([judge(dns, record).catch(asUnknown), late]);
    return findingOf(record, verdict);
  });
  return Promise.all(findings).finally(() => clearTimeout(timer));
}

function judge(dns: Dns, record: ExpectedRecord): Promise<Verdict> {
  switch (record.purpose) {
    case "ownership":
      return checkOwnership(dns, record);
    case "mx":
      return checkMx(dns, record);
    case "spf":
      return checkSpf(dns, record, record.mailHost);
    case "dkim":
      return checkDkim(dns, record, record.key.public_key);
    case "dmarc":
      return checkDmarc(dns, record);
  }
}

async function checkOwnership(dns: Dns, record: ExpectedRecord): Promise<Verdict> {
  const texts = await textsAt(dns, record.name);
  const observed = texts.filter((text) => text.includes(OWNERSHIP_PREFIX));
  if (observed.some((text) => text.trim() === record.value)) return ok(observed);
  if (observed.length === 0) return missing(record);
  const fix = `That is not this claim's token. Publish exactly this at ${record.name}: ${record.value}`;
  return wrong(observed, fix);
}

function asUnknown(error: unknown): Verdict {
  if (error instanceof NoAnswer) return unknown(error.message);
  throw error;
}

function findingOf({ name, type, purpose, value }: ExpectedRecord, verdict: Verdict): Finding {
  const observed = verdict.observed.slice(0, MOST_OBSERVED).map(abridged);
  const fix = verdict.fix && abridged(verdict.fix);
  return { name, type, purpose, status: verdict.status, expected: value, observed, fix };
}

function abridged(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
