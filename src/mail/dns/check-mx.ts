import { type Dns, recordsOf } from "./lookups.ts";
import type { ExpectedRecord } from "./records.ts";
import { missing, ok, type Verdict, wrong } from "./verdict.ts";

/** Any priority will do, as long as senders try our host before every other (RFC 5321, 5.1). */
export async function checkMx(dns: Dns, record: ExpectedRecord): Promise<Verdict> {
  const found = await recordsOf(dns.resolveMx(record.name));
  if (found.length === 0) return missing(record);

  const hosts = found
    .map(({ priority, exchange }) => ({ priority, host: exchange.toLowerCase() || "." }))
    .sort((a, b) => a.priority - b.priority);
  const observed = hosts.map(({ priority, host }) => `${priority} ${host}`);
  const ours = hosts.find(({ host }) => host === record.value);
  if (!ours) {
    const fix = `Mail goes elsewhere. When you are ready to receive it here, replace the MX records at ${record.name} with one of priority ${record.priority} for ${record.value}`;
    return wrong(observed, fix);
  }

  const rivals = hosts.filter((mx) => mx.host !== ours.host && mx.priority <= ours.priority);
  if (rivals.length === 0) return ok(observed);
  const names = rivals.map(({ host }) => host).join(", ");
  const fix = `Some or all mail goes to ${names}. Remove those MX records, or give them a priority above ${ours.priority}.`;
  return wrong(observed, fix);
}
