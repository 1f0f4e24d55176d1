const LITERAL = String.raw`"[ !#-\[\]-~]*"|'[ -&(-\[\]-~]*'|0|-?[1-9]\d{0,14}|True|False|None|true|false|null`;
const ARGUMENT = String.raw`([a-z_][a-z_\d]*) *= *(${LITERAL})`;
const ARGUMENTS = new RegExp(ARGUMENT, "g");
const CALL = new RegExp(
  String.raw`^([a-z_]+(?:\.[a-z_]+)+)\(((?:${ARGUMENT}(?:, *(?=[a-z_])|(?=\))))*)\)\n?$`,
);
const LONGEST_SOURCE = 1000;

function toJson(literal: string): string {
  if (/^["']/.test(literal)) return JSON.stringify(literal.slice(1, -1));
  return literal === "None" ? "null" : literal.toLowerCase();
}

/**
 * Recognises a program that is exactly one dotted call with plain literals as keywords. The caller
 * must still check that the function and its keywords exist, and else use the interpreter.
 */
export function literalCall(source: string): { name: string; argumentsJson: string } | undefined {
  const [, name, written = ""] = (source.length <= LONGEST_SOURCE && CALL.exec(source)) || [];
  if (name === undefined) return undefined;
  const pairs = [...written.matchAll(ARGUMENTS)];
  if (new Set(pairs.map(([, keyword]) => keyword)).size < pairs.length) return undefined;
  const members = pairs.map(([, keyword, literal = ""]) => `"${keyword}":${toJson(literal)}`);
  return { name, argumentsJson: `{${members.join(",")}}` };
}
