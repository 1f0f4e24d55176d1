import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Added to Playwright's own, which turn off background networking, so only loopback is reached. */
export const QUIET_FLAGS = [
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** The system's browser: the one that `CHROMIUM` names, or else the first on `PATH`. */
export function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}
