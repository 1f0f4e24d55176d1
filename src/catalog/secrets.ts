import type { CatalogFunction } from "./declare.ts";
import { isRecord } from "./parse-input.ts";

/** Whether a function's arguments or result hold one of the secrets that it declares. */
export function holdsSecret(fn: CatalogFunction, value: unknown): boolean {
  if (!fn.secrets) return false;
  if (Array.isArray(value)) return value.some((item) => holdsSecret(fn, item));
  if (!isRecord(value)) return false;
  return Object.entries(value).some(([key, inner]) =>
    fn.secrets?.includes(key) ? inner !== null && inner !== undefined : holdsSecret(fn, inner),
  );
}

/** A copy in which each object that held a secret has `secrets_withheld: true` in its place. */
export function withoutSecrets(fn: CatalogFunction, value: unknown): unknown {
  if (!holdsSecret(fn, value)) return value;
  if (Array.isArray(value)) return value.map((item) => withoutSecrets(fn, item));
  const entries = Object.entries(value as object).map(([key, inner]) =>
    fn.secrets?.includes(key) ? ["secrets_withheld", true] : [key, withoutSecrets(fn, inner)],
  );
  return Object.fromEntries(entries);
}
