import { checkPrimeSync, createPrivateKey, createPublicKey, sign, verify } from "node:crypto";
import { expect, test } from "vitest";
import { takeKeyPair } from "../../src/mail/dns/dkim-key-pairs.ts";

const toNumber = (text) => BigInt(`0x${Buffer.from(text, "base64url").toString("hex")}`);

test("every key is its own, has 2048 bits and meets the equations of RFC 8017", async () => {
  const pairs = await Promise.all(Array.from({ length: 6 }, takeKeyPair));
  const primes = new Set();
  for (const { publicKey, privateKey } of pairs) {
    const { kty: _, ...fields } = createPrivateKey(privateKey).export({ format: "jwk" });
    const { n, e, d, p, q, dp, dq, qi } = Object.fromEntries(
      Object.entries(fields).map(([name, text]) => [name, toNumber(text)]),
    );
    primes.add(p).add(q);
    expect([checkPrimeSync(p), checkPrimeSync(q), p * q, n >> 2047n]).toEqual([true, true, n, 1n]);
    const products = [(e * d) % (p - 1n), (e * d) % (q - 1n), (e * dp) % (p - 1n)];
    expect([...products, (e * dq) % (q - 1n), (q * qi) % p]).toEqual([1n, 1n, 1n, 1n, 1n]);

    const published = createPublicKey({
      key: publicKey,
      encoding: "base64",
      format: "der",
      type: "spki",
    });
    const text = Buffer.from("Hello");
    expect(verify("sha256", text, published, sign("sha256", text, privateKey))).toBe(true);
  }
  expect(primes.size).toBe(12);
});
