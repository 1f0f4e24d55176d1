/**
 * Cuts each resource in a write's result down to its id and its secrets. What has no id, such as an
 * import's counts or the address beside a password, stays.
 */
export function summarize(value: unknown, secrets: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => summarize(item, secrets));
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    "id" in value
      ? fields.filter(([name]) => name === "id" || secrets.includes(name))
      : fields.map(([name, field]) => [name, summarize(field, secrets)]),
  );
}
