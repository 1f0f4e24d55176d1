/** The URL of an account's view, such as `accountPath(id, "domains", name)`. */
export function accountPath(accountId: string, ...rest: string[]): string {
  return `/accounts/${[accountId, ...rest].map(encodeURIComponent).join("/")}`;
}
