import { callSource } from "../../../src/catalog/explain.ts";
import { Refusal } from "./refusal.ts";

/** A client for an interface whose `execute` sends a code mode request and gives its reply. */
export function programClient(execute, rest = {}) {
  async function call(name, values = {}) {
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    const { error, result } = await execute({ code: callSource(name, Object.fromEntries(given)) });
    if (error) throw new Refusal(error);
    return result.last_value;
  }
  return { call, execute, ...rest };
}

export function postJson(url, token, body, { headers = {}, signal = undefined } = {}) {
  return fetch(url, {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
    signal,
  });
}

/** For the official clients: adds the token, and throws a refusal by the gate as what it is. */
export function fetchAs(token) {
  return async (url, options = {}) => {
    const headers = new Headers(options.headers);
    headers.set("authorization", `Bearer ${token}`);
    const response = await fetch(url, { ...options, headers });
    if (response.ok || response.status === 405) return response;
    throw await problemIn(response);
  };
}

async function problemIn(response) {
  const problem = await response.json();
  const retryAfter = response.headers.get("retry-after");
  return new Refusal({ ...problem, message: problem.detail, retryAfter });
}

export function executeClient(url, token) {
  return programClient(async (request, signal = undefined) => {
    const response = await postJson(`${url}/v1/execute`, token, request, { signal });
    if (!response.ok) throw await problemIn(response);
    return response.json();
  });
}
