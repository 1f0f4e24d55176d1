import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceFiles, staleFiles } from "../../scripts/reference/folder.ts";
import { maskDifferences } from "../../scripts/reference/mask-differences.ts";
import { withStandIns } from "../../scripts/reference/stand-ins.ts";
import { secondsFromNow } from "../../src/store/stamps.ts";

/** A reply with each kind of text that changes from run to run. */
function randomReply(customer) {
  const account_id = randomUUID();
  const reply = {
    id: randomUUID(),
    account_id,
    domain: `${customer}.example`,
    created_at: secondsFromNow(0),
    expires_at: secondsFromNow(7 * 24 * 60 * 60),
    token: randomBytes(16).toString("base64"),
    prefix: randomBytes(8).toString("hex"),
    records: [
      `v=DKIM1; p=${randomBytes(294).toString("base64")}`,
      `proof=${randomUUID().slice(24)}`,
    ],
  };
  const values = new Map(Object.entries({ customer, account_id }));
  return withStandIns(reply, { secrets: ["token"] }, { values });
}

test("what changes from run to run gets a stable stand-in", () => {
  expect(maskDifferences(randomReply("customer1"), randomReply("customer2"))).toEqual({
    id: "00000000-0000-4000-8000-000000000003",
    account_id: "00000000-0000-4000-8000-000000000002",
    domain: "acme.example",
    created_at: "2030-01-15T09:00:00.000Z",
    expires_at: "2030-01-22T09:00:00.000Z",
    token: "<token>",
    prefix: "<prefix>",
    records: ["v=DKIM1; p=<key>", "proof=<random>"],
  });
});

test("an example whose shape changes from run to run is refused", () => {
  expect(() => maskDifferences({ items: [1] }, { items: [1, 2] })).toThrow('shape of "items"');
});

test("a page that is changed, missing or left over is stale", async () => {
  const folder = mkdtempSync(join(tmpdir(), "boxwright-pages-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const saved = new Map(Object.entries({ same: "a", changed: "b", leftover: "c" }));
  await replaceFiles(folder, saved);
  expect(await staleFiles(folder, saved)).toEqual([]);

  const wanted = new Map(Object.entries({ same: "a", changed: "B", missing: "d" }));
  expect(await staleFiles(folder, wanted)).toEqual(["changed", "missing", "leftover"]);
});
