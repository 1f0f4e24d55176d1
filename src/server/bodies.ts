import type { FastifyInstance } from "fastify";
import { ApiError } from "../errors/api-error.ts";

export const BODY_LIMIT = 1024 * 1024;
export const IMPORT_BODY_LIMIT = 20 * BODY_LIMIT;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Bytes that are not UTF-8 are refused rather than mended, and an empty body is no body. */
export function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>("application/json", { parseAs: "buffer" }, (_, bytes, done) => {
    try {
      done(null, bytes.length === 0 ? undefined : JSON.parse(utf8.decode(bytes)));
    } catch (error) {
      const message = `The body is not valid JSON: ${withoutExcerpt((error as Error).message)}`;
      done(new ApiError("invalid_argument", message, { status: 400 }));
    }
  });
}

/** A `text/csv` body is the argument `csv`. */
export function acceptCsvBodies(app: FastifyInstance): void {
  app.addContentTypeParser<Buffer>("text/csv", { parseAs: "buffer" }, (_, bytes, done) => {
    try {
      done(null, { csv: utf8.decode(bytes) });
    } catch {
      const hint = 'Save the file as "CSV UTF-8".';
      done(new ApiError("invalid_argument", "The file is not UTF-8 text.", { hint }));
    }
  });
}

/** The parser quotes the text around a fault, which may be a password. */
function withoutExcerpt(message: string): string {
  return message.replace(/, (\.\.\.)?".*/s, "");
}
