import type { FastifyRequest } from "fastify";
import { checkLogin } from "../../access/logins.ts";
import { recordEvent } from "../../catalog/audit.ts";
import type { Row, Store } from "../../catalog/rows.ts";

/** The user whose password this is. A wrong one goes in the audit trail, with where it came from. */
export function checkPasswordLogin(
  store: Store,
  request: FastifyRequest,
  credentials: { readonly identifier: string; readonly password: string },
): Promise<Row<"users">> {
  return checkLogin(store, {
    ...credentials,
    address: request.ip,
    onWrongPassword: (db, userId) =>
      recordEvent(db, {
        request_id: request.id,
        function: "sessions.login",
        interface: "rest",
        subject_type: "user",
        subject_id: userId,
        arguments: JSON.stringify({ ip_address: request.ip }),
        error_code: "unauthenticated",
      }),
  });
}
