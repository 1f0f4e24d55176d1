const SEPARATOR = /([\s.,;:/@="?&#()]+)/;

/**
 * Whatever differs between two runs of one example is random, whichever function made it. This
 * gives the first run with each such word masked.
 */
export function maskDifferences<Value>(value: Value, other: Value): Value {
  return mask(value, other, "value") as Value;
}

function mask(value: unknown, other: unknown, key: string): unknown {
  if (value === other) return value;
  if (typeof value === "string" && typeof other === "string") return maskWords(value, other, key);
  if (typeof value === "number" && typeof other === "number") return 1;
  if (!isContainer(value) || !isContainer(other) || keysOf(value) !== keysOf(other)) {
    const both = `${JSON.stringify(value)} and ${JSON.stringify(other)}`;
    throw new Error(`Two runs of an example differ in the shape of "${key}": ${both}.`);
  }
  if (Array.isArray(value)) return value.map((item, index) => mask(item, other[index], key));
  const entries = Object.keys(value).map((name) => [name, mask(value[name], other[name], name)]);
  return Object.fromEntries(entries);
}

function maskWords(text: string, other: string, key: string): string {
  const words = text.split(SEPARATOR);
  const otherWords = other.split(SEPARATOR);
  if (words.length === 1 || words.length !== otherWords.length) return `<${key}>`;
  return words.map((word, index) => (word === otherWords[index] ? word : "<random>")).join("");
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function keysOf(container: object): string {
  return Object.keys(container).join();
}
