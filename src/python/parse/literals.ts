import { type Constant, PyComplex as ParsedComplex } from "py-ast";
import { Ellipsis, PyBytes, PyFloat, unsupported, type Value } from "../runtime/index.ts";
import { PyComplex } from "../types/complex.ts";
import { syntaxError } from "./tree.ts";

const DIGITS = String.raw`\d(?:_?\d)*`;
const INTEGER = /^(?:0[xob][\da-f_]+|0(?:_?0)*|[1-9](?:_?\d)*)$/i;
const FLOAT = new RegExp(`^(?:${DIGITS}\\.?|(?:${DIGITS})?\\.${DIGITS})(?:e[+-]?${DIGITS})?$`, "i");
const NUMERAL = /0[xob][\da-f_]+|[\d_]*\.?[\d_]*(?:e(?!lse)[+-]?[\d_]*)?/iy;

/** py-ast gives `1` and `1.0` one value, and bytes as text, so the source has the last word. */
export class Literals {
  private readonly lines: readonly string[];
  /** Lines with one character to a byte, since columns count UTF-8 bytes. */
  private readonly encoded: string[] = [];

  constructor(lines: readonly string[]) {
    this.lines = lines;
  }

  read(node: Constant): Value {
    const value: unknown = node.value;
    if (value === null || typeof value === "boolean") return value;
    if (value instanceof ParsedComplex) return new PyComplex(0, value.imag);
    const line = this.encodedLine(node.lineno - 1);
    if (typeof value !== "string") return readNumber(value as number | bigint, node, line);
    const start = line.slice(node.col_offset, node.col_offset + 3);
    if (start === "...") return Ellipsis;
    return /^(?:br?|rb)['"]/i.test(start) ? new PyBytes(value) : value;
  }

  private encodedLine(at: number): string {
    this.encoded[at] ??= Buffer.from(this.lines[at] ?? "").toString("latin1");
    return this.encoded[at];
  }
}

function readNumber(value: number | bigint, node: Constant, line: string): Value {
  NUMERAL.lastIndex = node.col_offset;
  const numeral = NUMERAL.exec(line)?.[0] ?? "";
  if (INTEGER.test(numeral) && BigInt(numeral.replaceAll("_", "")) === exactly(value)) return value;
  if (/^0[\d_]+$/.test(numeral)) {
    const message = "leading zeros in decimal integer literals are not permitted";
    throw syntaxError(message, node.lineno);
  }
  if (numeral !== "" && !FLOAT.test(numeral)) {
    throw syntaxError("invalid decimal literal", node.lineno);
  }
  if (numeral !== "" && Number(numeral.replaceAll("_", "")) === value) return new PyFloat(value);
  throw unsupported("a number in this place", "Assign it to a variable first.").at(node.lineno);
}

function exactly(value: number | bigint): bigint | undefined {
  return typeof value === "bigint" || Number.isInteger(value) ? BigInt(value) : undefined;
}
