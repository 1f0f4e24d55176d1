import { statSync } from "node:fs";
import { hostname } from "node:os";
import type { Logger } from "pino";
import { SetupError } from "../../errors/setup-error.ts";
import { normaliseDomain } from "../../mail/names.ts";
import { linkCertificate, selfSignedCertificate } from "../../mailplane/servers/certificate.ts";
import { keepRunning } from "../../mailplane/servers/keep-running.ts";
import { launchDovecot, launchPostfix } from "../../mailplane/servers/launch.ts";
import {
  enterMailFolder,
  lockMailFolder,
  prepareMailFolder,
} from "../../mailplane/servers/mail-folder.ts";
import type { Plan } from "../../mailplane/servers/plan.ts";
import { findUser, requireUser } from "../../mailplane/servers/system.ts";
import { type View, viewOfCurrentFolder } from "../../mailplane/servers/view.ts";
import type { StoreLocation } from "../../store/open-store.ts";
import { nextStopSignal, openLog } from "../long-running.ts";
import { locate } from "../stored-data.ts";
import { printableLine } from "../terminal/printable.ts";
import { launchLookups } from "./launch-lookups.ts";
import type { LookupSettings } from "./lookup-messages.ts";
import { findProblems } from "./preflight.ts";
import type { MailOptions } from "./settings.ts";

/** This process stays root, and only starts, watches and stops the three that do the work. */
export async function serveMailUntilStopped(options: MailOptions): Promise<void> {
  const location = locate(options);
  await requireNoProblems(options, location);
  const stopSignal = nextStopSignal();
  const log = openLog(options.logLevel);
  const mailHost = options.mailHost ?? normaliseDomain(hostname()) ?? "localhost.localdomain";

  enterMailFolder(location.dataDir);
  const stops: (() => unknown)[] = [await lockMailFolder()];
  try {
    const view = viewOfCurrentFolder();
    const owner = statSync(location.dataDir).uid;
    const runAs = lookupUser(owner);
    const plan: Plan = { ...options, mailHost };
    prepareMailFolder(plan, view.root, owner, runAs.user);
    const { tlsCert, tlsKey } = options;
    const certificate = tlsCert && tlsKey ? { tlsCert, tlsKey } : selfSignedCertificate(mailHost);
    linkCertificate(certificate);

    const { secretKey, logLevel } = options;
    const settings = { ...location, secretKey, logLevel, ...runAs };
    const programs = {
      lookups: (_: View, itsLog: Logger) => launchLookups(settings, itsLog),
      dovecot: launchDovecot,
      postfix: launchPostfix,
    };
    for (const [program, launch] of Object.entries(programs)) {
      const itsLog = log.child({ program });
      stops.push(await keepRunning(() => launch(view, itsLog), itsLog));
    }

    const trust = tlsCert ?? `self-signed, so clients will warn (${certificate.tlsCert})`;
    console.log(greeting(plan, trust));
    log.info({ signal: await stopSignal }, "stopping");
  } finally {
    for (const stop of stops.reverse()) await stop();
  }
  log.info("stopped");
}

async function requireNoProblems(options: MailOptions, location: StoreLocation): Promise<void> {
  const problems = await findProblems(options, location);
  const last = problems.pop();
  for (const problem of problems) console.error(`error: ${printableLine(problem)}`);
  if (last) throw new SetupError(last);
}

function lookupUser(owner: number): Pick<LookupSettings, "user" | "ownsData"> {
  const nobody = requireUser("nobody");
  if (owner === 0) return { user: nobody, ownsData: false };
  return { user: findUser(owner) ?? { uid: owner, gid: nobody.gid }, ownsData: true };
}

function greeting(plan: Plan, certificate: string): string {
  const { outbound } = plan;
  const ports = (startTls: number, tls: number) =>
    `${startTls || "off"} (STARTTLS), ${tls || "off"} (TLS)`;
  return [
    `Boxwright mail is listening on ${plan.listen.join(", ")} as ${plan.mailHost}`,
    `  Incoming     ${plan.smtpPort || "off"}`,
    `  Submission   ${ports(plan.submissionPort, plan.smtpsPort)}`,
    `  IMAP         ${ports(plan.imapPort, plan.imapsPort)}`,
    `  Outbound     ${typeof outbound === "string" ? outbound : `${outbound.host}:${outbound.port}`}`,
    `  Certificate  ${certificate}`,
  ].join("\n");
}
