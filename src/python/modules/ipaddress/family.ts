/** The text of IPv4 and IPv6 addresses, and their special ranges as CPython 3.11 lists them. */
import { isIPv4, isIPv6 } from "node:net";

export interface Family {
  readonly version: 4 | 6;
  readonly bits: number;
  readonly parse: (text: string) => bigint | undefined;
  readonly exploded: (address: bigint) => string;
  readonly compressed: (address: bigint) => string;
  readonly ranges: Record<Range, string>;
}

export const RANGES = ["private", "loopback", "link_local", "multicast", "unspecified"] as const;
export type Range = (typeof RANGES)[number];

function parseIPv4(text: string): bigint | undefined {
  return isIPv4(text)
    ? text.split(".").reduce((total, octet) => total * 256n + BigInt(octet), 0n)
    : undefined;
}

const dotted = (address: bigint) =>
  [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join(".");
const hextets = (address: bigint, digits: number) =>
  address
    .toString(16)
    .padStart(digits, "0")
    .replace(/.{4}(?!$)/g, "$&:");

function parseIPv6(text: string): bigint | undefined {
  if (!isIPv6(text) || text.includes("%")) return undefined;
  const plain = text.replace(/(?<=:)\d+\.[\d.]+$/, (tail) => hextets(parseIPv4(tail) ?? 0n, 8));
  const [head = "", tail = ""] = plain.split("::").map((half) =>
    half
      .split(":")
      .map((part) => part.padStart(4, "0"))
      .join(""),
  );
  return BigInt(`0x${head.padEnd(32 - tail.length, "0")}${tail}`);
}

/** RFC 5952: the first of the longest runs of zeros becomes `::`. */
function compressIPv6(address: bigint): string {
  const text = hextets(address, 32).replace(/\b0{1,3}/g, "");
  const [longest] = (text.match(/\b0(?::0)+\b/g) ?? []).sort((a, b) => b.length - a.length);
  return longest ? text.replace(new RegExp(`(?:^|:)${longest}(?::|$)`), "::") : text;
}

export const IPV4: Family = {
  version: 4,
  bits: 32,
  parse: parseIPv4,
  exploded: dotted,
  compressed: dotted,
  ranges: {
    private: `0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/29 192.0.0.170/31
      192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4`,
    loopback: "127.0.0.0/8",
    link_local: "169.254.0.0/16",
    multicast: "224.0.0.0/4",
    unspecified: "0.0.0.0/32",
  },
};

export const IPV6: Family = {
  version: 6,
  bits: 128,
  parse: parseIPv6,
  exploded: (address) => hextets(address, 32),
  compressed: compressIPv6,
  ranges: {
    private: "::/127 ::ffff:0:0/96 100::/64 2001::/23 2001:db8::/32 fc00::/7 fe80::/10",
    loopback: "::1/128",
    link_local: "fe80::/10",
    multicast: "ff00::/8",
    unspecified: "::/128",
  },
};

/** Whether the addresses from `first` to `last` all lie in one of the space-separated blocks. */
export function liesIn(family: Family, blocks: string, first: bigint, last: bigint): boolean {
  return blocks.split(/\s+/).some((block) => {
    const [base = "", prefix] = block.split("/");
    const shift = BigInt(family.bits - Number(prefix));
    return [first, last].every(
      (address) => address >> shift === (family.parse(base) ?? 0n) >> shift,
    );
  });
}
