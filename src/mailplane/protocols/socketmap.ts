import { type Conversation, type Cut, ProtocolError } from "./frames.ts";

// Postfix's socketmap_table(5): each request and each reply is one netstring.

const LONGEST_REQUEST = 100_000;
const LONGEST_PREFIX = `${LONGEST_REQUEST}:`.length;
const COMMA = 0x2c;

/** Gives the value, or nothing if the key is absent. Throws when it cannot tell. */
export type Table = (key: string) => Promise<string | undefined>;

export const cutNetstring: Cut<string> = (bytes) => {
  const head = bytes.toString("latin1", 0, LONGEST_PREFIX);
  const digits = /^(\d+):/.exec(head)?.[1];
  if (digits === undefined) {
    if (head.length < LONGEST_PREFIX && /^\d*$/.test(head)) return undefined;
    throw new ProtocolError("A netstring starts with its length and a colon.");
  }
  if (Number(digits) > LONGEST_REQUEST) throw new ProtocolError("The netstring is too long.");

  const start = digits.length + 1;
  const end = start + Number(digits);
  if (bytes.length <= end) return undefined;
  if (bytes[end] !== COMMA) throw new ProtocolError("A netstring ends with a comma.");
  return [bytes.toString("utf8", start, end), end + 1];
};

export function netstring(text: string): string {
  return `${Buffer.byteLength(text)}:${text},`;
}

export function socketmap(
  tables: Readonly<Record<string, Table>>,
  onFailure: (error: unknown) => void,
): Conversation<string> {
  async function lookUp(request: string): Promise<string> {
    const [, name = "", key = ""] = /^(\w+) (.*)$/s.exec(request) ?? [];
    if (!Object.hasOwn(tables, name)) throw new ProtocolError("There is no such table.");
    const value = await tables[name]?.(key);
    return value === undefined ? "NOTFOUND " : `OK ${value}`;
  }

  return {
    cut: cutNetstring,
    async answer(request) {
      try {
        return netstring(await lookUp(request));
      } catch (error) {
        onFailure(error);
        return netstring("TEMP the lookup failed");
      }
    },
  };
}
