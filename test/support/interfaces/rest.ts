import { restRequest } from "../../../src/catalog/rest-request.ts";
import { catalog } from "../../../src/functions/index.ts";
import { Refusal } from "./refusal.ts";

export function restClient(url, token) {
  async function call(name, values = {}, headers = {}) {
    const { method, path, body } = restRequest(catalog.get(name).route, values);
    const response = await fetch(url + path, {
      method,
      body,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
    });
    if (response.headers.get("content-type")?.startsWith("text/csv")) {
      return { csv: await response.text() };
    }
    const reply = await response.json();
    if (!response.ok) throw new Refusal({ ...reply, message: reply.detail });
    return reply;
  }
  return { call, token };
}
