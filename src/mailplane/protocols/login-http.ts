import { hash, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type Server } from "node:http";

// What the script in servers/dovecot-script.ts calls. Dovecot's Lua has no Unix sockets, so this
// listens on loopback and asks for a secret. The status is the answer: 200, 404 or "try later".
// The form comes in a header, since Dovecot spends a round trip on "100 Continue" before any body.

/** Room for the longest login that Dovecot takes, with every byte escaped. */
const LONGEST_HEAD = 256 * 1024;

/** Gives the reply's text, or nothing for "absent". */
export type Question = (form: URLSearchParams) => Promise<string | undefined>;

export function loginServer(
  secret: string,
  questions: ReadonlyMap<string, Question>,
  onFailure: (error: unknown) => void,
): Server {
  const expected = hash("sha256", secret, "buffer");

  async function answer(request: IncomingMessage): Promise<[status: number, body?: string]> {
    const given = hash("sha256", request.headers.authorization ?? "", "buffer");
    const question = questions.get(request.url ?? "");
    if (!timingSafeEqual(given, expected) || !question) return [403];
    try {
      const found = await question(new URLSearchParams(String(request.headers.form)));
      return found === undefined ? [404] : [200, found];
    } catch (error) {
      onFailure(error);
      return [503];
    }
  }

  const options = { keepAliveTimeout: 60_000, maxHeaderSize: LONGEST_HEAD };
  return createServer(options, async (request, response) => {
    const [status, body] = await answer(request);
    response.statusCode = status;
    response.end(body);
  });
}
