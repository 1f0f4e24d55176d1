import { hash } from "node:crypto";
import type { FastifyReply } from "fastify";
import { type Html, html } from "./html.ts";
import { STYLESHEET } from "./stylesheet.ts";

export interface Page {
  /** The tab's title and the page's heading. */
  readonly title: string;
  readonly body: Html;
  readonly status?: number | undefined;
  /** Set when a form's answer redirects to another site, which a browser would otherwise block. */
  readonly redirectsAway?: boolean;
}

const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash("sha256", STYLESHEET.toString(), "base64")}'`,
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** Sends a page that runs no script, loads nothing, and is never cached, framed or named as a referrer. */
export function sendPage(reply: FastifyReply, page: Page): FastifyReply {
  const { title, body, status = 200, redirectsAway } = page;
  const document = html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="robots" content="noindex">
    <title>${title} · Boxwright</title>
    <style>${STYLESHEET}</style>
  </head>
  <body>
    <header>Boxwright</header>
    <main>
      <h1>${title}</h1>
      ${body}
    </main>
  </body>
</html>
`;
  return reply
    .status(status)
    .headers({
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": redirectsAway ? POLICY : `${POLICY}; form-action 'self'`,
      "cache-control": "no-store",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
    })
    .send(document.toString());
}
