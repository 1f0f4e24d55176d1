import { execFileSync } from "node:child_process";

/** The sandbox and the command line are tested as they ship, from `dist/`. */
export default function build() {
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], { stdio: "inherit" });
}
