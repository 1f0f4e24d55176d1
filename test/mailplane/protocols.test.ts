import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FrameReader, ProtocolError } from "../../src/mailplane/protocols/frames.ts";
import { Milter, Refusal } from "../../src/mailplane/protocols/milter.ts";
import { cutPacket, packet, stringsOf } from "../../src/mailplane/protocols/milter-packets.ts";
import { cutAttributes } from "../../src/mailplane/protocols/policy.ts";
import { cutNetstring, netstring, socketmap } from "../../src/mailplane/protocols/socketmap.ts";
import { usageDict } from "../../src/mailplane/protocols/usage-dict.ts";

const SEEDED = { seed: 25, numRuns: 300 };
const splits = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
const bytes = fc.uint8Array({ maxLength: 200 }).map((data) => Buffer.from(data));
const word = fc.stringMatching(/^[a-z_]{1,9}$/);
const ignore = () => {};

/** The frames of a stream that arrives in pieces of these sizes, then "broken" if it broke. */
function framesOf(cut, stream, sizes = [stream.length]) {
  const reader = new FrameReader(cut);
  const frames = [];
  try {
    for (let at = 0, turn = 0; at < stream.length; turn++) {
      const size = sizes[turn % sizes.length];
      for (const frame of reader.read(stream.subarray(at, at + size))) frames.push(frame);
      at += size;
    }
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    frames.push("broken");
  }
  return frames;
}

describe.each([
  {
    name: "socketmap",
    cut: cutNetstring,
    frame: fc.string({ unit: "grapheme" }),
    write: netstring,
  },
  {
    name: "milter",
    cut: cutPacket,
    frame: fc.record(
      { command: fc.constantFrom(..."OMRLB"), data: bytes },
      { noNullPrototype: true },
    ),
    write: ({ command, data }) =>
      Buffer.concat([Buffer.from([0, 0, 0, data.length + 1]), Buffer.from(command), data]),
  },
  {
    name: "policy",
    cut: cutAttributes,
    frame: fc.array(fc.tuple(word, fc.string()), { minLength: 1 }).map((pairs) => new Map(pairs)),
    write: (map) => `${[...map].map((pair) => pair.join("=")).join("\n")}\n\n`,
  },
  { name: "dict", cut: usageDict(ignore).cut, frame: fc.string(), write: (line) => `${line}\n` },
])("$name frames", ({ cut, frame, write }) => {
  const streamOf = (frames) => Buffer.concat(frames.map((one) => Buffer.from(write(one))));

  test("are read back however they are split", () => {
    const property = fc.property(fc.array(frame), splits, (frames, sizes) => {
      expect(framesOf(cut, streamOf(frames), sizes)).toEqual(frames);
    });
    fc.assert(property, SEEDED);
  });

  test("with random bytes among them read the same, split or whole", () => {
    const property = fc.property(
      fc.array(frame),
      bytes,
      fc.nat(),
      splits,
      (frames, noise, at, sizes) => {
        const good = streamOf(frames);
        const place = at % (good.length + 1);
        const stream = Buffer.concat([good.subarray(0, place), noise, good.subarray(place)]);
        expect(framesOf(cut, stream, sizes)).toEqual(framesOf(cut, stream));
      },
    );
    fc.assert(property, SEEDED);
  });

  test("that never end are refused", () => {
    expect(framesOf(cut, Buffer.alloc(70_000, "9"), [1000])).toEqual(["broken"]);
  });
});

test("a socketmap answers found, absent or try later", async () => {
  const down = () => Promise.reject(new Error("down"));
  const { answer } = socketmap(
    { names: async (key) => (key === "a b" ? "é" : undefined), down },
    ignore,
  );
  expect(await answer("names a b")).toBe("5:OK é,");
  expect(await answer("names c")).toBe("9:NOTFOUND ,");
  for (const request of ["down a", "constructor a", ""])
    expect(await answer(request)).toMatch(/:TEMP /);
});

describe("a milter", () => {
  const accepting = { message: async () => ({ recipient: ignore, end: async () => [] }) };
  const send = (milter, ...fields) => milter.answer(cutPacket(packet(...fields))[0]);

  test("answers any packets with whole packets, and accepts only a message that began", async () => {
    const packets = fc.array(
      fc.record({ command: fc.constantFrom(..."ODACMRLNBEQ?"), data: bytes }),
    );
    const property = fc.asyncProperty(packets, async (sequence) => {
      const milter = new Milter(accepting, expect.unreachable);
      let hasBegun = false;
      for (const one of sequence) {
        if ("MAQ".includes(one.command)) hasBegun = one.command === "M";
        if (one.command === "?" || ("RLNBE".includes(one.command) && !hasBegun)) {
          return void (await expect(milter.answer(one)).rejects.toThrow(ProtocolError));
        }
        const replies = framesOf(cutPacket, (await milter.answer(one)) ?? Buffer.alloc(0));
        expect(replies).toHaveLength("DAQ".includes(one.command) ? 0 : 1);
      }
    });
    await fc.assert(property, SEEDED);
  });

  test.each([
    [new Refusal("550 5.7.1 No."), /^550 5.7.1 No.$/],
    [new Error("a private cause"), /^451 4.3.0 The mail directory/],
  ])("turns %s into its SMTP reply", async (error, expected) => {
    const milter = new Milter({ message: () => Promise.reject(error) }, ignore);
    const [{ data }] = cutPacket(await send(milter, "M", "<ann@shop.test>"));
    expect(stringsOf(data)[0]).toMatch(expected);
  });

  test("takes the login from its macro's name, never from a value", async () => {
    const envelopes = [];
    const milter = new Milter({ message: async (envelope) => envelopes.push(envelope) }, ignore);
    await send(milter, "DM", "{mail_addr}", "{auth_authen}", "{auth_authen}", "ann");
    await send(milter, "M", "<>", "SIZE=1");
    expect(envelopes).toEqual([{ sender: "", login: "ann" }]);
  });
});
