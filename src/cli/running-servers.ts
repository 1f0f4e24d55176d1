import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "./data-folder.ts";

/** What a running server leaves in its data folder, for client commands to find it by. */
export interface Announcement {
  readonly url: string;
  /** Lets a client tell that server from whatever took its port after a crash. */
  readonly identityKey: string;
}

/** One file for each port, since instances may share a folder. Returns how to take it back. */
export function announceServer(dataDir: string, { url, identityKey }: Announcement): () => void {
  const path = join(dataDir, `server-${url.split(":").at(-1)}.json`);
  writePrivateFile(path, JSON.stringify({ url, identityKey }));
  return () => rmSync(path, { force: true });
}

export function announcementsIn(dataDir: string): Announcement[] {
  if (!existsSync(dataDir)) return [];
  return readdirSync(dataDir)
    .filter((name) => /^server-\d+\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(dataDir, name), "utf8")));
}
