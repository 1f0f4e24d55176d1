import type { FastifyInstance, FastifyRequest } from "fastify";

const FORM_LIMIT = 16 * 1024;

/** Makes the routes of this plugin take small URL-encoded forms, and no other body. */
export function acceptOnlyForms(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>(
    "application/x-www-form-urlencoded",
    { parseAs: "string", bodyLimit: FORM_LIMIT },
    (_, text, done) => done(null, new URLSearchParams(text)),
  );
}

/** A request with no body has an empty form. */
export function formOf({ body }: FastifyRequest): URLSearchParams {
  return body instanceof URLSearchParams ? body : new URLSearchParams();
}
