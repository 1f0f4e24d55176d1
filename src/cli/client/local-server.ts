import { randomUUID } from "node:crypto";
import { Agent, type ClientRequestArgs } from "node:http";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { IDENTITY_PATH, identityProof } from "../../server/identity.ts";
import { type Announcement, announcementsIn } from "../running-servers.ts";
import { send } from "./connection.ts";

const PROOF_WAIT_MS = 10_000;

export interface LocalServer {
  readonly dataDir: string;
  readonly url: string;
  /** Holds the one socket on which the server proved who it is. */
  readonly agent: Agent;
}

/** The server that runs on this data folder, if one does, and is at `wantedUrl` if that is given. */
export async function findLocalServer(
  dataDir: string,
  wantedUrl: string | undefined,
): Promise<LocalServer | undefined> {
  for (const announcement of announcementsIn(dataDir)) {
    if (wantedUrl && canonical(wantedUrl) !== canonical(announcement.url)) continue;
    const agent = new SingleSocketAgent({ keepAlive: true, maxSockets: 1 });
    if (await provesIdentity(announcement, agent)) return { dataDir, url: announcement.url, agent };
    agent.destroy();
  }
  return undefined;
}

function canonical(url: string): string {
  return new URL(url).href.replace(/^http:\/\/localhost(?=[:/])/, "http://127.0.0.1");
}

async function provesIdentity({ url, identityKey }: Announcement, agent: Agent): Promise<boolean> {
  const challenge = randomUUID();
  const path = `${IDENTITY_PATH}/${challenge}`;
  const signal = AbortSignal.timeout(PROOF_WAIT_MS);
  const answer = await send({ url, agent }, { method: "GET", path, signal })
    .then(text)
    .catch(() => undefined);
  return answer === identityProof(identityKey, challenge);
}

/** Never connects twice, since by then another program may have the port. */
class SingleSocketAgent extends Agent {
  #socket: Duplex | null | undefined;

  override createConnection(options: ClientRequestArgs, done?: (error: Error, _: Duplex) => void) {
    if (!this.#socket) {
      this.#socket = super.createConnection(options);
      return this.#socket;
    }
    done?.(new Error("the server went away"), this.#socket);
    return undefined;
  }
}
