import { createReadStream, readdirSync } from "node:fs";
import { extname, join } from "node:path";
import type { FastifyInstance } from "fastify";

const MEDIA_TYPES = new Map([
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".woff2", "font/woff2"],
]);

/** One route for each built file. Its name holds a hash of its contents, so it is cached for good. */
export function registerAssets(app: FastifyInstance, folder: string): void {
  const names = readdirSync(folder);
  for (const name of names) {
    const type = MEDIA_TYPES.get(extname(name));
    if (!type) continue;
    const hasGzip = names.includes(`${name}.gz`);

    app.get(`/assets/${name}`, (request, reply) => {
      const sendsGzip = hasGzip && request.headers["accept-encoding"]?.includes("gzip");
      if (sendsGzip) reply.header("content-encoding", "gzip");
      reply.type(type).headers({
        "cache-control": "public, max-age=31536000, immutable",
        vary: "accept-encoding",
        "x-content-type-options": "nosniff",
      });
      return createReadStream(join(folder, sendsGzip ? `${name}.gz` : name));
    });
  }
}
