import { existsSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../../errors/setup-error.ts";
import { enterMailFolder } from "../../mailplane/servers/mail-folder.ts";
import { PATHS } from "../../mailplane/servers/plan.ts";
import { mustRun } from "../../mailplane/servers/system.ts";
import { viewOfCurrentFolder } from "../../mailplane/servers/view.ts";
import { locate } from "../stored-data.ts";
import { rootProblem } from "./preflight.ts";

export function showQueue(given: string | undefined, flags: { flush?: true; json?: true }): void {
  const problem = rootProblem();
  if (problem) throw new SetupError(problem);
  const { dataDir } = locate({ dataDir: given, databaseUrl: undefined });
  if (!existsSync(join(dataDir, "mail", PATHS.queue))) {
    throw new SetupError(`There is no mail queue in ${dataDir}. Name its folder with --data-dir.`);
  }

  enterMailFolder(dataDir);
  const view = viewOfCurrentFolder();
  const postqueue = (flag: string) =>
    mustRun(...view.command("postqueue", "-c", `${view.root}/${PATHS.config}`, flag));
  if (flags.flush) postqueue("-f");
  const listing = postqueue(flags.json ? "-j" : "-p");
  if (listing) console.log(listing);
}
