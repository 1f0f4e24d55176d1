import type { SampleZone } from "./dns.ts";
import type { SampleCall } from "./fill.ts";

interface SampleDomain {
  readonly name: string;
  readonly zone: SampleZone;
  readonly workspace?: string;
  readonly tags?: readonly (keyof typeof TAG_COLOURS)[];
  /** First names, each of which gets a mailbox. */
  readonly people: string;
  /** Local parts that lead to the first person. `*` is a catch-all. */
  readonly aliases?: readonly string[];
  readonly copiesTo?: string;
}

type CheckDomain = (domainId: string, zone: SampleZone) => Promise<void>;

const TAG_COLOURS = { Primary: "#2F855A", "Warming up": "#DD6B20", Seasonal: "#3182CE" };

/** By account. Every name is under `.example`, which RFC 2606 reserves. */
const DOMAINS: Record<string, readonly SampleDomain[]> = {
  "Alder Sales": [
    {
      name: "alder.example",
      zone: "healthy",
      tags: ["Primary"],
      people: "Ann Ben Chloe Dev Elif Femi",
      aliases: ["hello", "sales"],
    },
    {
      name: "try-alder.example",
      zone: "healthy",
      workspace: "Outreach",
      tags: ["Warming up"],
      people: "Ann Ben Chloe",
      copiesTo: "ann@alder.example",
    },
    {
      name: "get-alder.example",
      zone: "DKIM removed",
      workspace: "Outreach",
      tags: ["Warming up", "Seasonal"],
      people: "Dev Elif",
    },
    {
      name: "alder-winter.example",
      zone: "unpublished",
      workspace: "Outreach",
      tags: ["Seasonal"],
      people: "Femi",
    },
  ],
  "Alder Support": [
    { name: "help.alder.example", zone: "healthy", people: "Gita Hugo", aliases: ["support", "*"] },
  ],
  "Harbour Shop": [
    {
      name: "harbour-books.example",
      zone: "two DMARC records",
      tags: ["Primary"],
      people: "Iris Jon Kai",
      aliases: ["orders"],
    },
  ],
  "Juniper Clinics": [
    {
      name: "juniper-dental.example",
      zone: "healthy",
      tags: ["Primary"],
      people: "Lena Mateo Noor Omar",
      aliases: ["reception"],
      copiesTo: "lena@juniper-dental.example",
    },
  ],
  "Müller Werkstatt": [
    {
      name: "müller-söhne.example",
      zone: "DKIM cut short",
      people: "Petra Rolf",
      aliases: ["info"],
    },
  ],
};

export async function addSampleMail(
  call: SampleCall,
  accountIds: ReadonlyMap<string, string>,
  checkDomain: CheckDomain,
): Promise<void> {
  for (const [account, account_id] of accountIds) {
    const inAccount: SampleCall = (name, values) => call(name, { account_id, ...values });
    await addDomains(inAccount, DOMAINS[account] ?? [], checkDomain);
  }
}

async function addDomains(
  call: SampleCall,
  domains: readonly SampleDomain[],
  checkDomain: CheckDomain,
): Promise<void> {
  const workspaceIds = new Map<string | undefined, string>();
  for (const name of new Set(domains.flatMap(({ workspace }) => workspace ?? []))) {
    workspaceIds.set(name, (await call("workspaces.add", { name })).id);
  }
  const tagIds = new Map<string, string>();
  for (const tag_name of new Set(domains.flatMap(({ tags = [] }) => tags))) {
    const tag = await call("tags.add", { tag_name, color_hex: TAG_COLOURS[tag_name] });
    tagIds.set(tag_name, tag.id);
  }

  for (const sample of domains) {
    const { name: domain, zone, workspace, tags = [] } = sample;
    const { id } = await call("domains.add", { domain, workspace_id: workspaceIds.get(workspace) });
    await checkDomain(id, zone);
    for (const tag of tags) await call("tags.domains.assign", { domain, tag_id: tagIds.get(tag) });
    await addMailboxes(call, sample);
  }
}

async function addMailboxes(call: SampleCall, sample: SampleDomain): Promise<void> {
  const { name: domain, people, aliases = [], copiesTo } = sample;
  const items = people
    .split(" ")
    .map((name) => ({ first_name: name, last_name: "Sample", local_part: name }));
  await call("mailboxes.add_bulk", { domain, items });

  const mailbox = `${items[0]?.local_part}@${domain}`;
  for (const localPart of aliases) {
    const alias = `${localPart}@${domain}`;
    await call("mailboxes.aliases.create", { mailbox, alias, is_catch_all: localPart === "*" });
  }
  if (copiesTo) await call("forwarding.add", { domain, target_email: copiesTo });
}
