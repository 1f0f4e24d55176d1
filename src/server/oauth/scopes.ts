export const SCOPES = ["read", "write"];

/** Scopes that this server does not know are ignored, and asking for none is asking for both. */
export function asksOnlyToRead(scope: string | null | undefined): boolean {
  const asked = scope?.split(" ") ?? [];
  return asked.includes("read") && !asked.includes("write");
}

export function scopeFor(readOnly: boolean): string {
  return readOnly ? "read" : SCOPES.join(" ");
}
