import type { ExpectedRecord } from "./records.ts";

/** One string of a TXT record holds 255 bytes (RFC 1035, 3.3). */
const TXT_STRING = /.{1,255}/g;

/** Lines in the format of RFC 1035, section 5. Our values are ASCII with no quote or backslash. */
export function zoneFile(records: readonly ExpectedRecord[]): string {
  return records
    .map((record) => `${record.name}. ${record.ttl} IN ${record.type} ${dataOf(record)}\n`)
    .join("");
}

function dataOf({ type, value, priority }: ExpectedRecord): string {
  if (type === "MX") return `${priority} ${value}.`;
  return Array.from(value.matchAll(TXT_STRING), ([text]) => `"${text}"`).join(" ");
}
