/** A parsed regular expression. Flags are already applied, so each node stands alone. */
export type PatternNode =
  /** One character, or a zero-width test, as `RegExp` source for the `v` flag. */
  | { readonly kind: "character" | "anchor"; readonly source: string }
  | { readonly kind: "sequence" | "choice"; readonly items: readonly PatternNode[] }
  | { readonly kind: "group"; readonly index: number; readonly body: PatternNode }
  | { readonly kind: "atomic"; readonly body: PatternNode }
  | {
      readonly kind: "reference";
      readonly index: number;
      readonly flags: number;
      readonly width: Width;
    }
  | {
      readonly kind: "condition";
      readonly index: number;
      readonly items: readonly [PatternNode, PatternNode];
    }
  | LookNode
  | RepeatNode;

export interface LookNode {
  readonly kind: "look";
  readonly behind: boolean;
  readonly negated: boolean;
  readonly body: PatternNode;
}

export interface RepeatNode {
  readonly kind: "repeat";
  readonly min: number;
  readonly max: number;
  readonly lazy: boolean;
  readonly body: PatternNode;
}

export interface ParsedPattern {
  readonly root: PatternNode;
  readonly flags: number;
  readonly names: ReadonlyMap<string, number>;
  /** Every group's number, in the order of their closing brackets. */
  readonly closingOrder: readonly number[];
}

export const FLAGS = {
  IGNORECASE: 2,
  LOCALE: 4,
  MULTILINE: 8,
  DOTALL: 16,
  UNICODE: 32,
  VERBOSE: 64,
  ASCII: 256,
} as const;

/** A fault in a pattern or a replacement, which the module raises as `re.error`. */
export class PatternError extends Error {
  readonly position: number | null;

  constructor(message: string, position: number | null) {
    super(message);
    this.position = position;
  }
}

/** The fewest and the most characters that a node can match. */
export type Width = readonly [min: number, max: number];

export function widthOf(node: PatternNode): Width {
  switch (node.kind) {
    case "character":
      return [1, 1];
    case "anchor":
    case "look":
      return [0, 0];
    case "reference":
      return node.width;
    case "group":
    case "atomic":
      return widthOf(node.body);
    case "repeat": {
      const [min, max] = widthOf(node.body);
      return [min * node.min, max && node.max && max * node.max];
    }
    case "sequence":
      return node.items.map(widthOf).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    default:
      return node.items.map(widthOf).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
  }
}
