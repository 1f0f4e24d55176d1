export const PATHS = {
  authorize: "/oauth/authorize",
  signIn: "/oauth/sign-in",
  token: "/oauth/token",
  register: "/oauth/register",
  revoke: "/oauth/revoke",
} as const;

const LOOPBACK_WITH_PORT = /^(http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d{1,5}(?=[/?]|$)/;

/** Whether a `resource` names this server or its MCP endpoint, however the URL is spelt. */
export function isOwnResource(publicUrl: string, resource: string): boolean {
  const own = [publicUrl, `${publicUrl}/mcp`].map(normalized);
  return URL.canParse(resource) && own.includes(normalized(resource));
}

function normalized(url: string): string {
  return new URL(url).href.replace(/\/$/, "");
}

/**
 * Matches letter for letter. A loopback address that was registered with no port stands for any
 * port, since a desktop client learns its own only when it starts to listen (RFC 8252, 7.3).
 */
export function isRegisteredRedirect(registered: readonly string[], uri: string): boolean {
  if (registered.includes(uri)) return true;
  return URL.canParse(uri) && registered.includes(uri.replace(LOOPBACK_WITH_PORT, "$1"));
}
