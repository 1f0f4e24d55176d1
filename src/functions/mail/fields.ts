import { z } from "zod";
import { Id } from "../../catalog/fields.ts";
import {
  type Address,
  formatAddress,
  normaliseDomain,
  normaliseLocalPart,
  parseAddress,
  parseOwnAddress,
} from "../../mail/names.ts";

// Names and addresses are normalised here, as arguments, and nowhere else.

function normalised(normalise: (text: string) => string | undefined, expected: string) {
  return z.string().transform((text, context) => {
    const normal = normalise(text);
    if (normal === undefined) context.addIssue(`must be ${expected}`);
    return normal ?? z.NEVER;
  });
}

const asText = (address: Address | undefined) => address && formatAddress(address);
const ownAddress = (text: string) => asText(parseOwnAddress(text));
const id = (text: string) => Id.safeParse(text).data;

export const DomainName = normalised(normaliseDomain, "a domain name, such as shop.example");

export const DomainReference = normalised(
  (text) => id(text) ?? normaliseDomain(text),
  "a domain's name or UUID",
).describe("The domain's name or UUID");

export const LocalPart = normalised(
  normaliseLocalPart,
  "the part before the @: up to 64 ASCII letters, digits and . _ - + ' &, starting with a letter, digit or _, with no dot last or doubled",
);

/** An address on this server. */
export const OwnAddress = normalised(ownAddress, "a full address, such as ann@shop.example");

/** An address anywhere. Its local part keeps its case. */
export const AnyAddress = normalised(
  (text) => asText(parseAddress(text)),
  "an address, such as ann@shop.example",
);

export const MailboxReference = normalised(
  (text) => id(text) ?? ownAddress(text),
  "a mailbox's address or UUID",
).describe("The mailbox's address or UUID");

export const AliasAddress = normalised((text) => {
  const domain = /^\s*\*@(.*)/s.exec(text)?.[1];
  if (domain === undefined) return ownAddress(text);
  const name = normaliseDomain(domain);
  return name && `*@${name}`;
}, "a full address, such as sales@shop.example, or *@shop.example for a catch-all");
