import type { Socket } from "node:net";

export const TRY_LATER = "451 4.3.0 The mail directory is unavailable. Try again later.";

/** The peer broke its protocol. The connection is dropped, which a mail server takes as "try later". */
export class ProtocolError extends Error {}

/** Gives the first frame and how many bytes it took, or nothing until all of it has arrived. */
export type Cut<Frame> = (bytes: Buffer) => readonly [frame: Frame, length: number] | undefined;

/** Frames of text that end in `ending`. */
export function upTo(ending: string, longest: number): Cut<string> {
  return (bytes) => {
    const end = bytes.subarray(0, longest).indexOf(ending);
    if (end >= 0) return [bytes.toString("utf8", 0, end), end + ending.length];
    if (bytes.length >= longest) throw new ProtocolError("The request is too long.");
    return undefined;
  };
}

/** One connection's side of a protocol. */
export interface Conversation<Frame> {
  readonly cut: Cut<Frame>;
  answer(frame: Frame): Promise<Buffer | string | undefined>;
}

/** Finds the same frames however the stream is split. Each `cut` bounds what is held back. */
export class FrameReader<Frame> {
  readonly #cut: Cut<Frame>;
  #held: Buffer = Buffer.alloc(0);

  constructor(cut: Cut<Frame>) {
    this.#cut = cut;
  }

  *read(chunk: Buffer): Generator<Frame> {
    this.#held = this.#held.length === 0 ? chunk : Buffer.concat([this.#held, chunk]);
    for (let found = this.#cut(this.#held); found; found = this.#cut(this.#held)) {
      const [frame, length] = found;
      this.#held = this.#held.subarray(length);
      yield frame;
    }
  }
}

/** Answers frames in order until the peer hangs up. */
export async function converse<Frame>(
  socket: Socket,
  conversation: Conversation<Frame>,
): Promise<void> {
  const reader = new FrameReader(conversation.cut);
  for await (const chunk of socket) {
    for (const frame of reader.read(chunk)) {
      const reply = await conversation.answer(frame);
      if (reply !== undefined) socket.write(reply);
    }
  }
}
