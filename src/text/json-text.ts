// A program's reply is laid out as text. Parsing it would round big integers, turn 2.0 into 2,
// and reorder keys that look like numbers.

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\]|\{\}|[[\]{},:]|[^\s[\]{},:"]+/g;

const DEPTH_CHANGES = new Map([
  ["{", 1],
  ["[", 1],
  ["}", -1],
  ["]", -1],
]);

/** Two spaces for each level. The text must be valid JSON. */
export function indentJson(json: string): string {
  let depth = 0;
  return json.replace(TOKEN, (token) => {
    const change = DEPTH_CHANGES.get(token) ?? 0;
    depth += change;
    if (change < 0) return `\n${"  ".repeat(depth)}${token}`;
    if (change > 0 || token === ",") return `${token}\n${"  ".repeat(depth)}`;
    return token === ":" ? ": " : token;
  });
}

/** The text of the first member with this name, in compact JSON that has one. */
export function memberText(json: string, name: string): string {
  const label = `${JSON.stringify(name)}:`;
  const rest = json.slice(json.indexOf(label) + label.length);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(TOKEN)) {
    depth += DEPTH_CHANGES.get(token) ?? 0;
    if (depth === 0) return rest.slice(0, index + token.length);
  }
  return rest;
}
