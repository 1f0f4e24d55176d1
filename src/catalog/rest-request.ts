export interface RestRequest {
  readonly method: string;
  /** With its query string. */
  readonly path: string;
  /** JSON. Absent when the arguments fit in the path. */
  readonly body?: string;
}

/** How a client calls a route such as `GET /v1/public/accounts/{account_id}`. Imports nothing. */
export function restRequest(route: string, values: Readonly<Record<string, unknown>>): RestRequest {
  const [method = "", pattern = ""] = route.split(" ");
  const rest = { ...values };
  const path = pattern.replace(/{(\w+)}/g, (_, name: string) => {
    delete rest[name];
    return encodeURIComponent(String(values[name]));
  });
  if (method !== "GET" && method !== "DELETE") return { method, path, body: JSON.stringify(rest) };

  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    if (value !== null && value !== undefined) query.set(name, String(value));
  }
  return { method, path: query.size > 0 ? `${path}?${query}` : path };
}
