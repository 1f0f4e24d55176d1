import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseAddress } from "../../src/mail/names.ts";
import {
  forwardAddress,
  forwardingIn,
  mailboxAddress,
} from "../../src/mailplane/answers/internal-addresses.ts";
import { soleAddress } from "../../src/mailplane/answers/sole-address.ts";
import { Srs } from "../../src/mailplane/answers/srs.ts";

const SEEDED = { seed: 25, numRuns: 300 };
const address = fc.emailAddress().filter((text) => parseAddress(text) !== undefined);

afterEach(() => vi.useRealTimers());

describe("SRS", () => {
  const srs = new Srs(Buffer.alloc(32, 1));
  const rewritten = (sender) => srs.rewrite(sender, "shop.test");

  test("leads back to the sender, through any case and a second forwarding", () => {
    const property = fc.property(address, (sender) => {
      expect(srs.originalOf(rewritten(sender))).toBe(sender);
      expect(srs.originalOf(rewritten(sender).toLowerCase())).toBe(sender);
      expect(srs.originalOf(rewritten(rewritten(sender)))).toBe(rewritten(sender));
    });
    fc.assert(property, SEEDED);
  });

  test("leads nowhere once a character or the key differs", () => {
    const property = fc.property(address, fc.nat(), (sender, place) => {
      const characters = [...rewritten(sender)];
      const at = place % characters.length;
      const changed = characters.with(at, characters[at] === "2" ? "3" : "2").join("");
      expect(srs.originalOf(changed)).toBeUndefined();
      expect(new Srs(Buffer.alloc(32, 2)).originalOf(rewritten(sender))).toBeUndefined();
    });
    fc.assert(property, SEEDED);
  });

  test("lasts 21 days, also where the day's number wraps", () => {
    const onDay = (day) => vi.setSystemTime((20 * 1024 + day) * 86_400_000);
    onDay(-3);
    const made = rewritten("ann@outside.test");
    onDay(18);
    expect(srs.originalOf(made)).toBe("ann@outside.test");
    onDay(19);
    expect(srs.originalOf(made)).toBeUndefined();
  });

  test.each(["", '"a,b"@x.test', "a%b@x.test", "-a@x.test", "a@[127.0.0.1]", mailboxAddress("a")])(
    "makes no way back to %j",
    (sender) => expect(rewritten(sender)).toBeUndefined(),
  );
});

test("an internal address keeps a target's case, and is never taken for a real one", () => {
  const forwarding = { target: "Ann=B@outside.test", via: "shop.test" };
  expect(forwardingIn(forwardAddress(forwarding).toLowerCase())).toEqual(forwarding);
  expect(parseAddress(forwardAddress(forwarding))).toBeUndefined();
  expect(parseAddress(mailboxAddress("a"))).toBeUndefined();
});

describe("a From header", () => {
  test.each([
    "ann@shop.test",
    " <ann@shop.test> ",
    "ann@shop.test (Ann)",
    "Änn O'Sales Jr. (Shop)\n\t<ann@shop.test>",
    '"Sales, \\"Ann\\" <bob@shop.test>" <ann@shop.test>',
    "=?UTF-8?Q?=C3=84nn?= <ann@shop.test>",
  ])("%j names one address", (value) => expect(soleAddress(value)).toBe("ann@shop.test"));

  test.each([
    "",
    "Ann",
    "ann@shop.test, bob@shop.test",
    "ann@shop.test bob@shop.test",
    "<bob@shop.test> <ann@shop.test>",
    "bob@shop.test <ann@shop.test>",
    "ann@shop.test (<bob@shop.test>)",
    "Team: ann@shop.test;",
    "<@relay.test:ann@shop.test>",
    '"Ann <ann@shop.test>',
    '"Ann\rFrom: bob@shop.test\r" <ann@shop.test>',
    `${"a".repeat(5000)} <ann@shop.test>`,
  ])("%j is refused", (value) => expect(soleAddress(value)).toBeUndefined());
});
