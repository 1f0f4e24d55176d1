import { PassThrough } from "node:stream";
import { dkimSign } from "mailauth/lib/dkim/sign.js";
import type { SigningKey } from "../../store/signing-keys.ts";
import type { Header } from "../protocols/milter.ts";

const NAME = "DKIM-Signature";

/** Hashes a body as it arrives, so a message is never held whole. */
export class Signer {
  readonly #message = new PassThrough();
  readonly #signing: ReturnType<typeof dkimSign>;

  constructor(signingDomain: string, key: SigningKey, headers: readonly Header[]) {
    const signer = { signingDomain, ...key };
    // Given no time, mailauth reads the clock before and after it signs, and a tick between breaks it.
    const signTime = new Date();
    this.#signing = dkimSign(this.#message, { ...signer, signTime, signatureData: [signer] });
    // A failure surfaces in `finish`, which an abandoned message never reaches.
    this.#signing.catch(() => {});
    // Postfix hands over folded headers with a bare LF.
    const lines = headers.map(({ name, value }) => `${name}: ${value}\n`.replace(/\r?\n/g, "\r\n"));
    this.#message.write(`${lines.join("")}\r\n`, "latin1");
  }

  add(chunk: Buffer): void {
    this.#message.write(chunk);
  }

  async finish(): Promise<Header> {
    this.#message.end();
    const { signatures, errors } = await this.#signing;
    if (!signatures.startsWith(`${NAME}:`)) throw new Error("Signing failed.", { cause: errors });
    return { name: NAME, value: signatures.slice(NAME.length + 1).trim() };
  }
}
