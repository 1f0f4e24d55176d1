import { domainToASCII, domainToUnicode } from "node:url";

const LONGEST_DOMAIN = 253;
const LONGEST_LOCAL_PART = 64;
const LONGEST_ADDRESS = 254;

const LABEL = /^(?!-)[a-z0-9-]{1,63}(?<!-)$/;
/** What a mailbox or alias may be called: safe in every mail client and server. */
const OWN_LOCAL_PART = /^[a-z0-9_][a-z0-9_'&+-]*(\.[a-z0-9_'&+-]+)*$/;
/** RFC 5322's dot-atom, without `%`, `!`, `|` and a leading `-`, which mail servers act on. */
const ANY_LOCAL_PART = /^(?!-)[\w#$&'*+/=?^`{}~-]+(\.[\w#$&'*+/=?^`{}~-]+)*$/;

export interface Address {
  readonly localPart: string;
  readonly domain: string;
}

/** Lower-case ASCII (punycode) without a final dot, or nothing if `text` is no domain name. */
export function normaliseDomain(text: string): string | undefined {
  const given = text.trim();
  // `domainToASCII` reads a URL's host, so it would decode `%41` and stop at `/`.
  if (given.length > 4 * LONGEST_DOMAIN || /[^\w.\-\P{ASCII}]/u.test(given)) return undefined;
  const name = domainToASCII(given).replace(/\.$/, "");
  const labels = name.split(".");
  const isNumeric = /^\d+$/.test(labels.at(-1) ?? "");
  const isName = labels.length > 1 && !isNumeric && labels.every((label) => LABEL.test(label));
  return isName && name.length <= LONGEST_DOMAIN && isOnlySpelling(name) ? name : undefined;
}

/** Malformed punycode can decode to another name's Unicode, and so be shown as that name. */
function isOnlySpelling(name: string): boolean {
  return !name.includes("xn--") || domainToASCII(domainToUnicode(name)) === name;
}

/** Our own local parts are lower case, so that one address has one spelling. */
export function normaliseLocalPart(text: string): string | undefined {
  const localPart = text.trim().toLowerCase();
  return localPart.length <= LONGEST_LOCAL_PART && OWN_LOCAL_PART.test(localPart)
    ? localPart
    : undefined;
}

/** Any deliverable address. The local part keeps its case, which only its own server may judge. */
export function parseAddress(text: string): Address | undefined {
  const given = text.trim();
  const at = given.lastIndexOf("@");
  const localPart = given.slice(0, Math.max(at, 0));
  const domain = /\s/.test(given) ? undefined : normaliseDomain(given.slice(at + 1));
  if (!domain || localPart.length > LONGEST_LOCAL_PART || !ANY_LOCAL_PART.test(localPart)) {
    return undefined;
  }
  return fitting({ localPart, domain });
}

/** An address that a mailbox or alias could have. */
export function parseOwnAddress(text: string): Address | undefined {
  const address = parseAddress(text);
  const localPart = address && normaliseLocalPart(address.localPart);
  return address && localPart ? { localPart, domain: address.domain } : undefined;
}

export function fitting(address: Address): Address | undefined {
  return formatAddress(address).length <= LONGEST_ADDRESS ? address : undefined;
}

export function formatAddress({ localPart, domain }: Address): string {
  return `${localPart}@${domain}`;
}
