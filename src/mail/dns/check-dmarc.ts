import { getDomain } from "tldts";
import { type Dns, tagsOf, textsAt } from "./lookups.ts";
import type { ExpectedRecord } from "./records.ts";
import { missing, ok, type Verdict, wrong } from "./verdict.ts";

const POLICIES = ["none", "quarantine", "reject"];

/**
 * Our mail is signed by the domain itself, so it passes under any policy and alignment. A domain
 * with no record falls under its organisational domain's (RFC 7489, 6.6.3).
 */
export async function checkDmarc(dns: Dns, record: ExpectedRecord): Promise<Verdict> {
  const own = await policiesAt(dns, record.name);
  if (own.length > 0) return judge(record.name, own);

  const domain = record.name.replace("_dmarc.", "");
  const organisation = getDomain(domain, { allowPrivateDomains: true }) ?? domain;
  const name = `_dmarc.${organisation}`;
  const inherited = organisation === domain ? [] : await policiesAt(dns, name);
  if (inherited.length === 0) return missing(record);
  const observed = inherited.map((text) => `${text} (inherited from ${name})`);
  return { ...judge(name, inherited), observed };
}

async function policiesAt(dns: Dns, name: string): Promise<string[]> {
  return (await textsAt(dns, name)).filter((text) => /^v\s*=\s*DMARC1\s*(;|$)/.test(text));
}

function judge(name: string, observed: string[]): Verdict {
  const [text = "", ...others] = observed;
  if (others.length > 0) {
    return wrong(
      observed,
      `Receivers ignore DMARC when there are several records. Keep one at ${name}.`,
    );
  }
  const policy = tagsOf(text.toLowerCase()).get("p") ?? "";
  if (POLICIES.includes(policy)) return ok(observed);
  return wrong(observed, `The record at ${name} needs one of p=none, p=quarantine and p=reject.`);
}
