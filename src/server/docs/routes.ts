import type { FastifyInstance } from "fastify";
import type { Dependencies } from "../dependencies.ts";
import type { Page } from "./page.ts";

/** Both are loaded and built on first use, so that a server that nobody asks pays nothing. */
export function registerDocs(app: FastifyInstance, { runtime }: Dependencies): void {
  const { catalog, services } = runtime;
  let openApi: string | undefined;
  let page: Page | undefined;

  app.get("/openapi.json", async (_, reply) => {
    const { openApiDocument } = await import("./openapi.ts");
    openApi ??= JSON.stringify(openApiDocument(catalog, services.publicUrl));
    reply.type("application/json");
    return openApi;
  });

  app.get("/docs", async (_, reply) => {
    const { referencePage } = await import("./page.ts");
    page ??= referencePage(catalog, services.publicUrl);
    reply.type("text/html; charset=utf-8").header("content-security-policy", page.policy);
    return page.html;
  });
}
