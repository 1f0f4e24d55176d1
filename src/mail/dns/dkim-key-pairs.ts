import { createPrivateKey, createPublicKey, generatePrime } from "node:crypto";

const PRIME_BITS = 1024;
const EXPONENT = 65537n;

export interface KeyPair {
  /** Base64 of the DER form, as a DKIM record holds it. */
  readonly publicKey: string;
  /** PKCS #8 PEM. */
  readonly privateKey: string;
}

let spare: Promise<KeyPair> | undefined;

/** A 2048-bit RSA key that nobody else gets. Taking one starts on the next, off the event loop. */
export function takeKeyPair(): Promise<KeyPair> {
  const taken = spare ?? makeKeyPair();
  spare = makeKeyPair();
  // Whoever takes it hears of a failure.
  spare.catch(() => {});
  return taken;
}

/**
 * RFC 8017, section 3, from two of OpenSSL's random primes. `generateKeyPair` takes three times the
 * CPU, on one thread, which is too slow for a program that adds a few hundred domains.
 */
async function makeKeyPair(): Promise<KeyPair> {
  const [p, q] = await Promise.all([randomPrime(), randomPrime()]);
  const d = inverse(EXPONENT, (p - 1n) * (q - 1n));
  const numbers = { n: p * q, e: EXPONENT, d, p, q };
  const remainders = { dp: d % (p - 1n), dq: d % (q - 1n), qi: inverse(q, p) };
  const fields = Object.entries({ ...numbers, ...remainders }).map(([name, value]) => [
    name,
    toBase64Url(value),
  ]);
  const key = createPrivateKey({
    format: "jwk",
    key: { kty: "RSA", ...Object.fromEntries(fields) },
  });
  return {
    publicKey: createPublicKey(key).export({ type: "spki", format: "der" }).toString("base64"),
    privateKey: key.export({ type: "pkcs8", format: "pem" }).toString(),
  };
}

/** Its top two bits are set, so that the product of two has all 2048. */
async function randomPrime(): Promise<bigint> {
  const prime = await new Promise<bigint>((resolve, reject) => {
    generatePrime(PRIME_BITS, { bigint: true }, (error, found) =>
      error ? reject(error) : resolve(found),
    );
  });
  const suits = prime >> BigInt(PRIME_BITS - 2) === 3n && prime % EXPONENT !== 1n;
  return suits ? prime : randomPrime();
}

/** By the extended Euclidean algorithm. The two must be coprime. */
function inverse(value: bigint, modulus: bigint): bigint {
  let [remainder, next] = [modulus, value % modulus];
  let [factor, nextFactor] = [0n, 1n];
  while (next !== 0n) {
    const quotient = remainder / next;
    [remainder, next] = [next, remainder - quotient * next];
    [factor, nextFactor] = [nextFactor, factor - quotient * nextFactor];
  }
  return (factor + modulus) % modulus;
}

function toBase64Url(value: bigint): string {
  const hex = value.toString(16);
  return Buffer.from(hex.length % 2 ? `0${hex}` : hex, "hex").toString("base64url");
}
