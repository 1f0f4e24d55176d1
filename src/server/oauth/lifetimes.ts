const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** In seconds. */
export const LIFETIMES = {
  signIn: 15 * MINUTE,
  code: MINUTE,
  accessToken: HOUR,
  /** Counted from the last refresh, as is `client`. */
  connection: 30 * DAY,
  client: 365 * DAY,
  /** One that no user has allowed. */
  unusedClient: DAY,
} as const;
