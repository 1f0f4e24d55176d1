import { randomUUID } from "node:crypto";

export const PASSWORD = "correct horse battery";

export function newEmail() {
  return `${randomUUID()}@people.example`;
}

/** A request to a route that is no function's. Gives `{status, headers, body}`. */
export async function post(server, path, body = undefined, headers = {}) {
  const response = await fetch(server.url + path, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "content-type": "application/json", ...headers },
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

export function bearer({ token }) {
  return { authorization: `Bearer ${token}` };
}

export function logIn(server, identifier, password = PASSWORD, headers = {}) {
  return post(server, "/v1/sessions/login", { identifier, password }, headers);
}

/** A new user who holds nothing, and the REST client of their login. */
export async function addUser(server, email = newEmail()) {
  const { id } = await server.operator.call("users.add", { email, password: PASSWORD });
  const { body } = await logIn(server, email);
  const subject = { subject_type: "user", subject_id: id };
  return { ...server.as(body.session_token), id, email, subject };
}

export function tokenIn(link) {
  return new URL(link).searchParams.get("token");
}

export function accept(server, invitation, values = { password: PASSWORD }, headers = {}) {
  const token = tokenIn(invitation.accept_url);
  return post(server, "/v1/invitations/accept", { token, ...values }, headers);
}
