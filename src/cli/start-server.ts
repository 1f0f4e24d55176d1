import { Resolver } from "node:dns/promises";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Logger } from "pino";
import { CallCounts } from "../catalog/call-counts.ts";
import { FileTurns } from "../catalog/file-turns.ts";
import type { Runtime, Services } from "../catalog/runtime.ts";
import { CodeMode } from "../codemode/code-mode.ts";
import { DEFAULT_LIMITS } from "../codemode/limits.ts";
import { checkInBackground, DOMAIN_CHECK_JOB } from "../functions/domains/background-checks.ts";
import { catalog, confirmations } from "../functions/index.ts";
import { Cleanup } from "../jobs/cleanup.ts";
import { type JobHandler, JobRunner } from "../jobs/runner.ts";
import { letterSender } from "../jobs/send-letter.ts";
import { normaliseDomain } from "../mail/names.ts";
import { buildApp } from "../server/app.ts";
import { Gate } from "../server/gate.ts";
import { registerIdentity } from "../server/identity.ts";
import { openKeyring } from "../store/open-keyring.ts";
import { openStore } from "../store/open-store.ts";
import { fillWithSampleData } from "./demo/fill.ts";
import type { ServerSettings } from "./server-settings.ts";

export interface RunningServer {
  /** Where it listens, which `--public-url` may hide behind another address. */
  readonly url: string;
  /** What a local client checks this server's identity with. */
  readonly identityKey: string;
  readonly runtime: Runtime;
  readonly codeMode: CodeMode;
  /** Lets running requests and jobs finish. */
  close(): Promise<void>;
}

/** Wires the folders together and listens. */
export async function startServer(settings: ServerSettings, log: Logger): Promise<RunningServer> {
  const closers: (() => PromiseLike<unknown>)[] = [];
  async function close(): Promise<void> {
    for (const closer of closers.splice(0).reverse()) await closer();
  }

  try {
    const store = await openStore(settings);
    closers.push(() => store.close());

    let url = urlOf(settings.host, settings.port);
    const runtime: Runtime = {
      catalog,
      store,
      calls: new CallCounts(),
      files: new FileTurns(),
      services: {
        get publicUrl() {
          return settings.publicUrl ?? url;
        },
        mailHost: settings.mailHost,
        canSendMail: settings.smtpUrl !== undefined,
        dns: resolverFor(settings.dnsServers),
        dnsCheckSeconds: settings.dnsCheckSeconds,
        keyring: await openKeyring(store, settings),
      },
    };
    if (settings.demo) await fillWithSampleData(runtime);

    const jobs = new JobRunner(
      store,
      {
        ...letterJobs(settings, runtime.services, log),
        [DOMAIN_CHECK_JOB]: (job) => checkInBackground(runtime, job),
      },
      log,
    );
    jobs.start();
    closers.push(() => jobs.stop());

    const cleanup = new Cleanup(store, log);
    cleanup.start();
    closers.push(() => cleanup.stop());

    const codeMode = new CodeMode(runtime, { ...DEFAULT_LIMITS, ...settings.limits });
    closers.push(() => codeMode.close());

    const gate = new Gate(runtime, settings.rateLimit);
    const { allowedOrigins = [], trustProxy } = settings;
    const app = buildApp(
      { runtime, gate, codeMode, jobs, cleanup, confirmations, trustProxy, allowedOrigins },
      log,
    );
    const identityKey = registerIdentity(app);
    closers.push(() => app.close());
    await app.listen({ host: settings.host, port: settings.port });
    url = urlOf(settings.host, (app.server.address() as AddressInfo).port);
    return { url, identityKey, runtime, codeMode, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** An instance without a mail server leaves queued letters to one that has. */
function letterJobs(
  { smtpUrl, mailFrom }: ServerSettings,
  services: Services,
  log: Logger,
): Record<string, JobHandler> {
  if (!smtpUrl) return {};
  const domain = services.mailHost ?? normaliseDomain(new URL(services.publicUrl).hostname);
  const from = mailFrom ?? `boxwright@${domain ?? "localhost"}`;
  return { "letter.send": letterSender({ smtpUrl, from }, services.keyring, log) };
}

function urlOf(host: string, port: number): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

function resolverFor(servers: readonly string[] | undefined): Resolver {
  const resolver = new Resolver({ timeout: 1500, tries: 2 });
  if (servers) resolver.setServers(servers);
  return resolver;
}
