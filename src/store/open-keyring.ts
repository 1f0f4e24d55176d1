import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../errors/setup-error.ts";
import { Keyring } from "./keyring.ts";
import { lock } from "./locks.ts";
import type { Db } from "./schema.ts";
import type { Store } from "./store.ts";

const FINGERPRINT = "secret_key_fingerprint";

export interface KeyLocation {
  readonly dataDir: string;
  /** Used in place of the key file in the data folder. */
  readonly secretKey?: string | undefined;
}

export function keyPath(dataDir: string): string {
  return join(dataDir, "secret.key");
}

/** Loads the key that this database's secrets were sealed with, making one on a first start. */
export async function openKeyring(store: Store, location: KeyLocation): Promise<Keyring> {
  const path = keyPath(location.dataDir);
  const expected =
    (await storedFingerprint(store.reader)) ?? (await store.write((db) => adoptKey(db, location)));

  if (!location.secretKey && !existsSync(path)) {
    throw new SetupError(
      `The secret key is missing. This database needs the key with fingerprint ${expected}. ` +
        `Copy it to ${path}, or set BOXWRIGHT_SECRET_KEY to its contents.`,
    );
  }
  const keyring = readKey(location);
  if (keyring.fingerprint !== expected) {
    const source = location.secretKey ? "given as a setting" : `in ${path}`;
    throw new SetupError(
      `The secret key ${source} has fingerprint ${keyring.fingerprint}, but this database needs ` +
        `${expected}. Use the key that was in place when the database was made.`,
    );
  }
  return keyring;
}

async function storedFingerprint(db: Db): Promise<string | undefined> {
  const query = db.selectFrom("settings").select("value").where("name", "=", FINGERPRINT);
  return (await query.executeTakeFirst())?.value;
}

async function adoptKey(db: Db, location: KeyLocation): Promise<string> {
  await lock(db, FINGERPRINT);
  const adopted = await storedFingerprint(db);
  if (adopted) return adopted;

  const path = keyPath(location.dataDir);
  if (!location.secretKey && !existsSync(path)) {
    const key = `${randomBytes(32).toString("hex")}\n`;
    writeFileSync(path, key, { mode: 0o600, flag: "wx", flush: true });
  }
  const { fingerprint } = readKey(location);
  await db.insertInto("settings").values({ name: FINGERPRINT, value: fingerprint }).execute();
  return fingerprint;
}

function readKey({ dataDir, secretKey }: KeyLocation): Keyring {
  const text = (secretKey || readFileSync(keyPath(dataDir), "utf8")).trim();
  if (!/^[0-9a-f]{64}$/i.test(text)) {
    throw new SetupError("A secret key is 64 hexadecimal digits, as from `openssl rand -hex 32`.");
  }
  return new Keyring(Buffer.from(text, "hex"));
}
