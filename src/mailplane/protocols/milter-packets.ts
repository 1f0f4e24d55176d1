import { type Cut, ProtocolError } from "./frames.ts";

// Sendmail's milter protocol, version 6. A packet is a 32-bit length, a command letter and data.

const LENGTH_BYTES = 4;
/** Postfix sends a body in pieces of 64 KB, and cuts a header at 100 KB. */
const LONGEST_PACKET = 256 * 1024;

export interface Packet {
  readonly command: string;
  readonly data: Buffer;
}

export const cutPacket: Cut<Packet> = (bytes) => {
  if (bytes.length < LENGTH_BYTES) return undefined;
  const length = bytes.readUInt32BE();
  if (length === 0 || length > LONGEST_PACKET) {
    throw new ProtocolError(`A milter packet cannot have ${length} bytes.`);
  }
  const end = LENGTH_BYTES + length;
  if (bytes.length < end) return undefined;
  const command = bytes.toString("latin1", LENGTH_BYTES, LENGTH_BYTES + 1);
  return [{ command, data: bytes.subarray(LENGTH_BYTES + 1, end) }, end];
};

/** A number takes 32 bits, and a string ends in NUL. */
export function packet(command: string, ...fields: (number | string)[]): Buffer {
  const data = fields.map((field) =>
    typeof field === "number" ? uint32(field) : Buffer.from(`${field}\0`, "latin1"),
  );
  const body = Buffer.concat([Buffer.from(command, "latin1"), ...data]);
  return Buffer.concat([uint32(body.length), body]);
}

/** Latin-1 keeps every byte as it came, which a signature depends on. */
export function stringsOf(data: Buffer): string[] {
  return data.toString("latin1").split("\0").slice(0, -1);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(LENGTH_BYTES);
  bytes.writeUInt32BE(value);
  return bytes;
}
