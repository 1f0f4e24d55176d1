import type { Limits } from "../codemode/limits.ts";

export interface ServerSettings {
  readonly host: string;
  readonly port: number;
  readonly dataDir: string;
  readonly databaseUrl?: string | undefined;
  readonly secretKey?: string | undefined;
  readonly publicUrl?: string | undefined;
  readonly demo?: boolean | undefined;
  readonly rateLimit: number;
  readonly dnsServers?: readonly string[] | undefined;
  readonly dnsCheckSeconds: number;
  readonly mailHost?: string | undefined;
  readonly smtpUrl?: string | undefined;
  readonly mailFrom?: string | undefined;
  readonly trustProxy?: readonly string[] | undefined;
  readonly allowedOrigins?: readonly string[] | undefined;
  readonly limits?: Partial<Limits> | undefined;
}

export const SERVER_DEFAULTS = {
  host: "127.0.0.1",
  port: 8700,
  rateLimit: 6000,
  dnsCheckSeconds: 21_600,
};
