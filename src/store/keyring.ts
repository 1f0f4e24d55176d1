import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts the few secrets that must be read back, with a key that the database never holds. */
export class Keyring {
  readonly #master: Buffer;
  readonly #sealing: Buffer;

  constructor(master: Buffer) {
    this.#master = master;
    this.#sealing = this.derive("sealing");
  }

  /** 32 bytes that are the same on every instance, and unrelated to those of another purpose. */
  derive(purpose: string): Buffer {
    return createHmac("sha256", this.#master).update(purpose).digest();
  }

  get fingerprint(): string {
    return this.derive("fingerprint").toString("hex", 0, 8);
  }

  seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#sealing, nonce);
    const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
  }

  unseal(sealed: string): string {
    const bytes = Buffer.from(sealed, "base64");
    const decipher = createDecipheriv(CIPHER, this.#sealing, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
  }
}
