import { PARSE_ERROR } from "@modelcontextprotocol/server";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { ApiError } from "../../errors/api-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { sendProblem } from "../problems.ts";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

type Handler = (request: FastifyRequest, reply: FastifyReply) => Promise<string>;

/** What `/mcp` and `/rpc` share: only POST, the Origin check, and JSON-RPC's own parse error. */
export function jsonRpcRoute(
  app: FastifyInstance,
  dependencies: Dependencies,
  url: string,
  { handler, challenge }: { handler: Handler; challenge?: () => string },
): void {
  async function checkOrigin(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const { origin } = request.headers;
    if (origin === undefined) return;
    if (!allowedOrigins(dependencies).includes(origin)) {
      throw new ApiError("permission_denied", "Requests from this Origin are not allowed.", {
        hint: "The operator can list it in --allowed-origins.",
      });
    }
    reply.header("access-control-allow-origin", origin).header("vary", "origin");
    reply.header("access-control-expose-headers", "www-authenticate, retry-after");
  }

  function errorHandler(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const { status, code, message } = ApiError.from(error);
    if (status === 400) {
      const failure = { code: PARSE_ERROR, message, data: { code } };
      reply.status(400).send({ jsonrpc: "2.0", id: null, error: failure });
      return;
    }
    if (status === 401 && challenge) reply.header("www-authenticate", challenge());
    sendProblem(error, request, reply);
  }

  app.post(url, { onRequest: [checkOrigin, dependencies.gate.admit], errorHandler }, handler);

  app.options(url, { onRequest: checkOrigin }, (request, reply) => {
    const headers = request.headers["access-control-request-headers"];
    if (headers) reply.header("access-control-allow-headers", headers);
    reply.status(204).header("allow", "POST").send();
  });

  app.route({
    method: ["GET", "PUT", "PATCH", "DELETE"],
    url,
    onRequest: checkOrigin,
    handler(_, reply) {
      reply.header("allow", "POST");
      throw new ApiError("invalid_argument", `${url} takes only POST.`, { status: 405 });
    },
  });
}

/** Never taken from the `Host` header, which a page that rebinds its DNS name also controls. */
function allowedOrigins({ runtime, allowedOrigins: listed }: Dependencies): string[] {
  const own = new URL(runtime.services.publicUrl);
  const hosts = LOOPBACK_HOSTS.includes(own.hostname) ? LOOPBACK_HOSTS : [own.hostname];
  const port = own.port && `:${own.port}`;
  return [...hosts.map((host) => `${own.protocol}//${host}${port}`), ...listed];
}
