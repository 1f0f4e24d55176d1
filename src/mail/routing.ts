import { type Address, formatAddress, parseAddress } from "./names.ts";

export interface HostedDomain {
  readonly id: string;
  readonly account_id: string;
  readonly workspace_id: string;
  readonly status: "pending" | "active";
}

export interface Recipient {
  readonly mailbox_id: string;
  /** The mailbox's own address. */
  readonly mailbox: string;
}

export interface Forward {
  readonly target: string;
  readonly scope_type: string;
  readonly state: "internal" | "pending" | "verified";
  readonly active: 0 | 1;
}

/** What routing asks about: either the whole server, or one account as if it were alone there. */
export interface Directory {
  domain(name: string): Promise<HostedDomain | undefined>;
  /** Whose own address or alias this is. */
  owner(domain: HostedDomain, address: string): Promise<Recipient | undefined>;
  catchAll(domain: HostedDomain): Promise<Recipient | undefined>;
  /** The forwarding of the domain, its workspace and its account. */
  forwards(domain: HostedDomain): Promise<readonly Forward[]>;
}

export interface Route {
  readonly accepted: boolean;
  /** Each once. The first is the mailbox that the address itself leads to. */
  readonly mailboxes: readonly Recipient[];
  /** Forwarding targets in domains that the directory does not host. */
  readonly outside: readonly string[];
  /** Why, in order, for people. */
  readonly steps: readonly string[];
}

export const NOT_HOSTED = refused("The domain is not hosted here.");

type MayEnter = (domain: HostedDomain) => Promise<boolean>;

/**
 * Where mail to an address goes. Both `routing.explain` and the mail servers ask this. A copy to a
 * domain that `mayEnter` refuses is followed no further, as if the domain were hosted elsewhere.
 */
export async function route(
  directory: Directory,
  address: Address,
  mayEnter: MayEnter = async () => true,
): Promise<Route> {
  const domain = await directory.domain(address.domain);
  if (!domain) return NOT_HOSTED;
  if (domain.status !== "active") return refused("The domain is pending: verify it first.");

  const walk = new Walk(directory, mayEnter);
  await walk.deliver(domain, address, { orCatchAll: true });
  await walk.followForwarding();
  const { mailboxes, outside, steps } = walk;
  return {
    accepted: mailboxes.size > 0,
    mailboxes: [...mailboxes.values()],
    outside: [...outside],
    steps,
  };
}

/** The mailbox that has this address or alias, or failing that the same without its `+tag`. */
export async function findOwner(
  directory: Directory,
  domain: HostedDomain,
  address: Address,
): Promise<(Recipient & { readonly matched: string }) | undefined> {
  const localPart = address.localPart.toLowerCase();
  for (const candidate of new Set([localPart, localPart.replace(/\+.*/, "")])) {
    const matched = formatAddress({ localPart: candidate, domain: address.domain });
    const owner = await directory.owner(domain, matched);
    if (owner) return { ...owner, matched };
  }
  return undefined;
}

/** Whether forwarding to `target` stays inside the account, so that nobody need confirm it. */
export async function isInternal(
  directory: Directory,
  accountId: string,
  target: string,
): Promise<boolean> {
  const address = parseAddress(target);
  const domain = address && (await directory.domain(address.domain));
  if (!address || domain?.status !== "active" || domain.account_id !== accountId) return false;
  return (await findOwner(directory, domain, address)) !== undefined;
}

function refused(reason: string): Route {
  return { accepted: false, mailboxes: [], outside: [], steps: [reason] };
}

/** Each domain's forwarding is followed once, so a walk always ends. */
class Walk {
  readonly mailboxes = new Map<string, Recipient>();
  readonly outside = new Set<string>();
  readonly steps: string[] = [];
  readonly #directory: Directory;
  readonly #mayEnter: MayEnter;
  readonly #reached = new Map<string, HostedDomain>();

  constructor(directory: Directory, mayEnter: MayEnter) {
    this.#directory = directory;
    this.#mayEnter = mayEnter;
  }

  async deliver(
    domain: HostedDomain,
    address: Address,
    { orCatchAll }: { orCatchAll: boolean },
  ): Promise<void> {
    const text = formatAddress(address);
    const owner = await findOwner(this.#directory, domain, address);
    const recipient = owner ?? (orCatchAll ? await this.#directory.catchAll(domain) : undefined);
    if (!recipient) {
      this.steps.push(`No mailbox, alias or catch-all takes ${text}.`);
      return;
    }

    const { mailbox_id, mailbox } = recipient;
    if (!owner) this.steps.push(`${text} falls to the catch-all of ${mailbox}.`);
    else if (owner.matched !== text.toLowerCase()) {
      this.steps.push(`Without its tag, ${text} is ${owner.matched}.`);
    }
    if (owner?.matched === mailbox) this.steps.push(`${mailbox} is a mailbox.`);
    else if (owner) this.steps.push(`${owner.matched} is an alias of ${mailbox}.`);

    if (this.mailboxes.has(mailbox_id)) this.steps.push(`${mailbox} already has a copy.`);
    this.mailboxes.set(mailbox_id, { mailbox_id, mailbox });
    this.#reached.set(domain.id, domain);
  }

  async followForwarding(): Promise<void> {
    // A Map's iterator also visits the domains that forwarding adds on the way.
    for (const domain of this.#reached.values()) {
      for (const forward of await this.#directory.forwards(domain)) {
        await this.#follow(domain, forward);
      }
    }
  }

  async #follow(from: HostedDomain, forward: Forward): Promise<void> {
    const rule = `The ${forward.scope_type}'s forwarding to ${forward.target}`;
    const obstacle = await this.#obstacleTo(from, forward);
    this.steps.push(`${rule} ${obstacle ?? "sends a copy"}.`);
    const address = parseAddress(forward.target);
    if (obstacle || !address) return;

    const domain = await this.#directory.domain(address.domain);
    if (domain?.status !== "active" || !(await this.#mayEnter(domain)))
      this.outside.add(forward.target);
    else await this.deliver(domain, address, { orCatchAll: forward.state === "verified" });
  }

  async #obstacleTo(from: HostedDomain, forward: Forward): Promise<string | undefined> {
    if (!forward.active) return "is switched off";
    if (forward.state === "verified") return undefined;
    if (await isInternal(this.#directory, from.account_id, forward.target)) return undefined;
    return forward.state === "pending"
      ? "is not confirmed"
      : "is skipped, since that is no longer a mailbox of the account";
  }
}
