import type { CatalogFunction } from "../../src/catalog/declare.ts";
import { catalog } from "../../src/functions/index.ts";
import type { ExampleCustomer } from "../examples/customer.ts";

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/g;
/** Long enough to be a key, even one that is split into the strings of a TXT record. */
const BASE64 = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{64,}={0,2}/g;

const SHOWN_NOW = new Date("2030-01-15T09:00:00Z");
const DAY_MS = 24 * 60 * 60 * 1000;
/** More than passes between a call and the reading of its reply. */
const SLACK_MS = 60_000;

const DECLARED = JSON.stringify(catalog.functions.map((fn) => fn.example.arguments));
const DECLARED_TIMES = new Set(DECLARED.match(TIME)?.map(Date.parse));

/** A copy in which ids, times, keys, secrets and the customer's name are the same on every run. */
export function withStandIns<Value>(
  value: Value,
  fn: CatalogFunction,
  { values }: ExampleCustomer,
): Value {
  const ids = [values.get("client_id"), values.get("account_id")];
  function standInId(id: string): string {
    if (!ids.includes(id)) ids.push(id);
    return `00000000-0000-4000-8000-${String(ids.indexOf(id) + 1).padStart(12, "0")}`;
  }

  return JSON.parse(JSON.stringify(value), (key, text) => {
    if (typeof text !== "string") return text;
    if (fn.secrets?.includes(key) && !DECLARED.includes(text)) return `<${key}>`;
    return text
      .replaceAll(String(values.get("customer")), "acme")
      .replace(BASE64, "<key>")
      .replace(UUID, standInId)
      .replace(TIME, standInTime)
      .replaceAll(dateDigits(new Date()), dateDigits(SHOWN_NOW));
  });
}

/** Keeps how many whole days ahead a time is, so that an expiry still reads as one. */
function standInTime(text: string): string {
  const time = Date.parse(text);
  if (DECLARED_TIMES.has(time)) return text;
  const days = Math.max(0, Math.floor((time - Date.now() + SLACK_MS) / DAY_MS));
  return new Date(SHOWN_NOW.getTime() + days * DAY_MS).toISOString();
}

/** As in a DKIM selector or a zone's serial number. */
function dateDigits(date: Date): string {
  return date.toISOString().slice(0, 10).replaceAll("-", "");
}
