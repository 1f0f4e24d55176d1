import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, statSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Connection, noAnswer } from "../client/connection.ts";
import { printableText } from "../terminal/printable.ts";
import { printResult } from "../terminal/results.ts";

/** A file or a pipe gets the server's bytes as they arrive; a terminal gets them made printable. */
export async function deliverExport(
  { url }: Connection,
  reply: IncomingMessage,
  { json, output }: { json?: true; output?: string },
): Promise<void> {
  try {
    if (json) printResult({ csv: await text(reply) }, { json });
    else if (output !== undefined && output !== "-") await save(reply, output);
    else if (process.stdout.isTTY) process.stdout.write(printableText(await text(reply)));
    else await pipeline(reply, process.stdout, { end: false });
  } catch (error) {
    const wasCutOff = (error as NodeJS.ErrnoException).code === "ECONNRESET";
    throw wasCutOff ? noAnswer(url, error as Error) : error;
  } finally {
    reply.destroy();
  }
}

/** A download that breaks off leaves an earlier file as it was. */
async function save(reply: IncomingMessage, path: string): Promise<void> {
  const earlier = statSync(path, { throwIfNoEntry: false });
  if (earlier && !earlier.isFile()) return writeFile(path, reply);

  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, reply, { mode: earlier?.mode, flush: true });
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}
