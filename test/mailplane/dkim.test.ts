import { generateKeyPairSync } from "node:crypto";
import { dkimVerify } from "mailauth/lib/dkim/verify.js";
import { expect, test, vi } from "vitest";
import { Signer } from "../../src/mailplane/answers/dkim.ts";

test("a signature verifies when the clock ticks while it is made", async () => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    publicKeyEncoding: { type: "spki", format: "der" },
  });
  const start = Date.now() - 60_000;
  let ticks = 0;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => start + 1000 * ticks++);
  const from = { name: "From", value: "ann@shop.test" };
  const signer = new Signer("shop.test", { selector: "one", privateKey }, [from]);
  signer.add(Buffer.from("Hello\r\n"));
  const { name, value } = await signer.finish();
  clock.mockRestore();

  const { results } = await dkimVerify(
    `${name}: ${value}\r\nFrom: ann@shop.test\r\n\r\nHello\r\n`,
    {
      resolver: async () => [[`v=DKIM1; k=rsa; p=${publicKey.toString("base64")}`]],
    },
  );
  expect(results).toMatchObject([{ status: { result: "pass" } }]);
});
