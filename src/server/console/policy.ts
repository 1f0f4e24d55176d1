/** Stands in the built page wherever a reply's nonce belongs. */
export const NONCE_PLACEHOLDER = "BOXWRIGHT_NONCE";

/** Only our own files run. The nonce admits the style sheets that components add as they load. */
export function policyWith(nonce: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}
