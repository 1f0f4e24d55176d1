import { type Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { type Problem, RequestFailure } from "../failures.ts";

// Built on node:http, since loading fetch takes longer than a whole command does.

export interface Connection {
  readonly url: string;
  readonly token?: string;
  readonly agent?: Agent;
  /** What to do if the server does not take the token. */
  readonly tokenHint?: string;
}

export interface Request {
  readonly method: string;
  readonly path: string;
  /** Text is sent as JSON, and bytes as a CSV file. */
  readonly body?: string | Buffer | undefined;
  readonly idempotencyKey?: string | undefined;
  readonly signal?: AbortSignal;
}

/** Gives a successful reply, with its body unread. Redirects are not followed. */
export async function send(connection: Connection, wanted: Request): Promise<IncomingMessage> {
  const reply = await exchange(connection, wanted).catch((error) => {
    throw noAnswer(connection.url, error);
  });
  if (reply.statusCode && reply.statusCode < 300) return reply;

  if (!reply.headers["content-type"]?.startsWith("application/problem+json")) {
    reply.destroy();
    throw notOurs(connection.url, reply);
  }
  const { value: problem } = await readJson<Problem>(connection, reply);
  const tokenHint = problem.code === "unauthenticated" ? connection.tokenHint : undefined;
  throw new RequestFailure({ ...problem, hint: tokenHint ?? problem.hint });
}

export interface Json<Value> {
  readonly value: Value;
  readonly source: string;
}

export async function readJson<Value>(
  { url }: Connection,
  reply: IncomingMessage,
): Promise<Json<Value>> {
  try {
    const source = await text(reply);
    return { value: JSON.parse(source), source };
  } catch (error) {
    throw error instanceof SyntaxError ? notOurs(url, reply) : noAnswer(url, error as Error);
  }
}

async function exchange(
  { url, token, agent }: Connection,
  { method, path, body, idempotencyKey, signal }: Request,
): Promise<IncomingMessage> {
  const { protocol, pathname } = new URL(url);
  const start = protocol === "https:" ? (await import("node:https")).request : request;
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": typeof body === "string" ? "application/json" : "text/csv" }),
    ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
  };
  // Given apart from the URL, so that an argument such as `..` cannot lead to another route.
  const fullPath = pathname.replace(/\/$/, "") + path;
  return new Promise((resolve, reject) => {
    start(url, { method, path: fullPath, headers, agent, signal }, resolve)
      .on("error", reject)
      .end(body);
  });
}

export function noAnswer(url: string, { code, message }: NodeJS.ErrnoException): RequestFailure {
  const wasCutOff = code === "ECONNRESET" || code === "EPIPE";
  return new RequestFailure({
    code: "unavailable",
    detail: `No complete answer from ${url}: ${message || code}.`,
    hint: wasCutOff
      ? "A write may have been made. With --idempotency-key, trying again is safe."
      : "Start a server with `boxwright serve`, or check BOXWRIGHT_URL.",
  });
}

function notOurs(url: string, { statusCode }: IncomingMessage): RequestFailure {
  return new RequestFailure({
    code: "unavailable",
    detail: `${url} answered with HTTP ${statusCode}, but not as Boxwright does.`,
    hint: "Check BOXWRIGHT_URL, and any proxy in between.",
  });
}
