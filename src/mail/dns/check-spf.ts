import { type Dns, type NoAnswer, recordsOf, textsAt } from "./lookups.ts";
import type { ExpectedRecord } from "./records.ts";
import { missing, ok, type Verdict, wrong } from "./verdict.ts";

/** Stands for a mail host that has no address yet, so that `a:` and `mx` still match its name. */
const STAND_IN_ADDRESS = "192.0.2.255";

/** Any record will do under which a receiver would pass mail from our host (RFC 7208). */
export async function checkSpf(
  dns: Dns,
  record: ExpectedRecord,
  mailHost: string,
): Promise<Verdict> {
  const texts = await textsAt(dns, record.name);
  const observed = texts.filter((text) => /^v=spf1(\s|$)/i.test(text));
  if (observed.length === 0) return missing(record);
  if (observed.length === 1 && observed[0] === record.value) return ok(observed);

  const problem =
    observed.length > 1
      ? "SPF fails when a domain has several records."
      : await whyRefused(dns, record.name, mailHost);
  if (!problem) return ok(observed);
  const merged = merge(observed, `a:${mailHost}`);
  return wrong(
    observed,
    `${problem} Keep one SPF record at ${record.name}, with the value: ${merged}`,
  );
}

/** Evaluates the record as a receiver does, for each address of the mail host. */
async function whyRefused(dns: Dns, domain: string, mailHost: string): Promise<string | undefined> {
  // Slow to load, and needed only for a record that someone else wrote.
  const { spf } = await import("mailauth/lib/spf/index.js");
  const families = (["A", "AAAA"] as const).map((type) => recordsOf(dns.resolve(mailHost, type)));
  const known = (await Promise.all(families)).flat();
  const addresses = known.length > 0 ? known : [STAND_IN_ADDRESS];

  // The evaluator skips over some failed lookups, and a refusal that rests on one proves nothing.
  let silence: NoAnswer | undefined;
  async function resolver(name: string, type: string): Promise<string[]> {
    if (type === "A" && known.length === 0 && name.toLowerCase() === mailHost) return addresses;
    const query = dns.resolve(name, type) as Promise<string[]>;
    await recordsOf(query).catch((error: NoAnswer) => (silence = error));
    return query;
  }

  for (const ip of addresses) {
    const sender = `postmaster@${domain}`;
    const { status } = await spf({ sender, ip, helo: mailHost, mta: mailHost, resolver });
    if (status.result === "pass") continue;
    if (silence) throw silence;
    return status.result === "permerror"
      ? `Receivers cannot evaluate this record (${status.comment}).`
      : `This record does not let ${mailHost} send.`;
  }
  return undefined;
}

/** One record with every sender of the others. Ours is first, so nothing can refuse it earlier. */
function merge(records: readonly string[], ours: string): string {
  const terms = records.flatMap((text) => text.trim().split(/\s+/).slice(1));
  const isEnding = (term: string) => /^([-+~?]?all$|redirect=)/i.test(term);
  const senders = new Set([ours, ...terms.filter((term) => !isEnding(term))]);
  if (records.length === 1) return ["v=spf1", ...senders, ...terms.filter(isEnding)].join(" ");

  for (const term of terms) {
    if (/^redirect=/i.test(term)) senders.add(term.replace(/^redirect=/i, "include:"));
  }
  const all = terms.find((term) => /^[-~?]all$/i.test(term)) ?? "~all";
  return ["v=spf1", ...senders, all].join(" ");
}
