export const PURPOSES = ["ownership", "mx", "spf", "dkim", "dmarc"] as const;

export const OWNERSHIP_PREFIX = "boxwright-verification=";

/** The most that a record's name adds to the domain's: a selector and `._domainkey.`. */
export const LONGEST_PREFIX = 28;

const TTL = 3600;
const MX_PRIORITY = 10;
/** A DKIM record's id is its key's serial number beyond these. */
const IDS = { ownership: 1, mx: 2, spf: 3, dmarc: 4 };

interface BaseRecord {
  /** Never changes for a record, and is never reused within a domain. */
  readonly id: number;
  /** In full, without a final dot. */
  readonly name: string;
  readonly type: "TXT" | "MX";
  /** Whole and unquoted. */
  readonly value: string;
  readonly ttl: number;
  readonly priority?: number;
}

export type ExpectedRecord = BaseRecord &
  (
    | { readonly purpose: "ownership" | "mx" | "dmarc" }
    | { readonly purpose: "spf"; readonly mailHost: string }
    | { readonly purpose: "dkim"; readonly key: PublishedKey }
  );

export interface PublishedKey {
  readonly serial: number;
  readonly selector: string;
  readonly state: "staged" | "signing" | "retiring";
  readonly public_key: string;
}

interface Claim {
  readonly name: string;
  readonly ownership_token: string;
}

/** What a domain's DNS should hold. The listing, zone file, verification and check all read this. */
export function expectedRecords(
  { name, ownership_token }: Claim,
  keys: readonly PublishedKey[],
  mailHost: string | undefined,
): ExpectedRecord[] {
  return [
    {
      purpose: "ownership",
      ...txt(IDS.ownership, `_boxwright.${name}`, OWNERSHIP_PREFIX + ownership_token),
    },
    ...(mailHost ? hostRecords(name, mailHost) : []),
    ...keys.map((key) => dkimRecord(name, key)),
    // A stricter first policy could stop the mail of senders that the domain already has.
    { purpose: "dmarc", ...txt(IDS.dmarc, `_dmarc.${name}`, "v=DMARC1; p=none") },
  ];
}

function hostRecords(name: string, mailHost: string): ExpectedRecord[] {
  const mx = { id: IDS.mx, name, value: mailHost, ttl: TTL, priority: MX_PRIORITY };
  return [
    { purpose: "mx", type: "MX", ...mx },
    { purpose: "spf", mailHost, ...txt(IDS.spf, name, `v=spf1 a:${mailHost} ~all`) },
  ];
}

function dkimRecord(domain: string, key: PublishedKey): ExpectedRecord {
  const name = `${key.selector}._domainkey.${domain}`;
  const value = `v=DKIM1; k=rsa; p=${key.public_key}`;
  return { purpose: "dkim", key, ...txt(IDS.dmarc + key.serial, name, value) };
}

function txt(id: number, name: string, value: string): BaseRecord {
  return { id, name, type: "TXT", value, ttl: TTL };
}
