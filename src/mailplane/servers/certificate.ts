import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { createSecureContext } from "node:tls";
import { PATHS } from "./plan.ts";
import { mustRun } from "./system.ts";

export interface CertificateFiles {
  readonly tlsCert: string;
  readonly tlsKey: string;
}

export function certificateProblem({ tlsCert, tlsKey }: CertificateFiles): string | undefined {
  try {
    createSecureContext({ cert: readFileSync(tlsCert), key: readFileSync(tlsKey) });
    return undefined;
  } catch (error) {
    return (
      `The certificate cannot be used (${(error as Error).message}). ` +
      "Give --tls-cert a PEM chain, and --tls-key its key without a passphrase."
    );
  }
}

/** Kept from one start to the next, so that a client which was told to trust it still does. */
export function selfSignedCertificate(mailHost: string): CertificateFiles {
  const folder = resolve("self-signed");
  const files = { tlsCert: `${folder}/${mailHost}.crt`, tlsKey: `${folder}/${mailHost}.key` };
  if (existsSync(files.tlsCert)) return files;

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  mustRun(
    "openssl",
    ...["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "3650"],
    ...["-subj", "/CN=Boxwright", "-addext", `subjectAltName=DNS:${mailHost}`],
    ...["-keyout", files.tlsKey, "-out", files.tlsCert],
  );
  return files;
}

/** Links keep the operator's paths, whatever they hold, out of the servers' settings. */
export function linkCertificate({ tlsCert, tlsKey }: CertificateFiles): void {
  symlinkSync(tlsCert, PATHS.certificate);
  symlinkSync(tlsKey, PATHS.key);
}
