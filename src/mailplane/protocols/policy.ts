import { connect } from "node:net";
import { type Conversation, type Cut, FrameReader, TRY_LATER, upTo } from "./frames.ts";

// Postfix's policy protocol: `name=value` lines up to an empty one, in both directions.

const LONGEST_BLOCK = 64 * 1024;
const WAIT_MS = 10_000;

export type Attributes = ReadonlyMap<string, string>;

/** Gives an action of access(5). */
export type Policy = (request: Attributes) => Promise<string>;

export const NO_OBJECTION = "DUNNO";

const cutBlock = upTo("\n\n", LONGEST_BLOCK);

export const cutAttributes: Cut<Attributes> = (bytes) => {
  const found = cutBlock(bytes);
  if (!found) return undefined;
  const [block, length] = found;
  const pairs = block.split("\n").map((line) => {
    const [name = "", ...value] = line.split("=");
    return [name, value.join("=")] as const;
  });
  return [new Map(pairs), length];
};

export function policyServer(
  policy: Policy,
  onFailure: (error: unknown) => void,
): Conversation<Attributes> {
  return {
    cut: cutAttributes,
    async answer(request) {
      const action = await policy(request).catch((error) => {
        onFailure(error);
        return TRY_LATER;
      });
      return blockOf({ action });
    },
  };
}

/** Asks another policy server. */
export async function askPolicy(path: string, request: Record<string, string>): Promise<string> {
  const socket = connect({ path, signal: AbortSignal.timeout(WAIT_MS) });
  socket.write(blockOf(request));
  const reader = new FrameReader(cutAttributes);
  for await (const chunk of socket) {
    for (const reply of reader.read(chunk)) return reply.get("action") ?? NO_OBJECTION;
  }
  throw new Error(`${path} gave no answer.`);
}

function blockOf(attributes: Record<string, string>): string {
  const lines = Object.entries(attributes).map(([name, value]) => `${name}=${value}\n`);
  return `${lines.join("")}\n`;
}
