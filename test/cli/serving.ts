import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { NO_DNS } from "../../scripts/examples/dead-ends.ts";
import { launch } from "../support/command-line.ts";
import { freshLocation } from "../support/database.ts";

// What these start or make lasts until the end of the test.

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "boxwright-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Variables that name an empty data folder and, on PostgreSQL, an empty database. */
export async function freshVariables() {
  const { dataDir, databaseUrl = "", remove } = await freshLocation();
  onTestFinished(remove);
  return { BOXWRIGHT_DATA_DIR: dataDir, BOXWRIGHT_DATABASE_URL: databaseUrl };
}

/** A `boxwright serve` process on a free port, once it listens. */
export async function serve(env, flags = []) {
  const { child, output, ended } = launch(["serve", ...flags], {
    env: { BOXWRIGHT_PORT: "0", BOXWRIGHT_DNS_SERVERS: NO_DNS, ...env },
  });
  function stop(signal = "SIGTERM") {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop("SIGKILL")));
  await Promise.race([once(child.stdout, "data"), ended]);
  const url = /listening on (\S+)/.exec(output.stdout)?.[1];
  if (!url) throw new Error(`The server did not start: ${output.stderr}`);
  return { url, port: Number(new URL(url).port), stop };
}

/** A server that is not Boxwright, and the headers of each request that it got. */
export async function stranger(answer = (_, reply) => reply.end("hello"), wantedPort = 0) {
  const heard = [];
  const server = createServer((request, reply) => {
    heard.push(request.headers);
    answer(request, reply);
  });
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, heard };
}
