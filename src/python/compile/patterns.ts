/** `match`. Each pattern becomes a boolean expression over a subject held in a temporary. */
import { type Node, type Pattern, syntaxError } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";
import { storeName } from "./names.ts";

class PatternTranslator {
  /** Names are bound only once the whole pattern has matched; until then, temporaries hold them. */
  readonly captures = new Map<string, string>();
  private readonly bound: string[] = [];
  private readonly frame: Frame;

  constructor(frame: Frame) {
    this.frame = frame;
  }

  test(node: Pattern, subject: string): string {
    const { frame } = this;
    switch (node.nodeType) {
      case "MatchValue":
        return frame.apply("truth", frame.apply("isEqual", subject, frame.expression(node.value)));
      case "MatchSingleton":
        return `${subject} === ${frame.constant(node.value)}`;
      case "MatchOr":
        return this.testOptions(node, subject);
      case "MatchStar":
        return this.capture(node.name, subject);
      case "MatchAs": {
        const inner = node.pattern ? this.test(node.pattern, subject) : "true";
        return `(${inner} && ${this.capture(node.name, subject)})`;
      }
      case "MatchSequence": {
        const star = node.patterns.findIndex(({ nodeType }) => nodeType === "MatchStar");
        if (star !== node.patterns.findLastIndex(({ nodeType }) => nodeType === "MatchStar")) {
          throw syntaxError("multiple starred names in sequence pattern", node.lineno);
        }
        const parts = frame.apply("matchSequence", subject, node.patterns.length, star);
        return this.testParts(parts, node.patterns);
      }
      case "MatchMapping": {
        const keys = `[${node.keys.map((key) => frame.expression(key)).join(", ")}]`;
        const parts = frame.apply("matchMapping", subject, keys, String(Boolean(node.rest)));
        const rest: Pattern = { ...node, nodeType: "MatchStar", name: node.rest };
        return this.testParts(parts, [...node.patterns, rest]);
      }
      case "MatchClass": {
        const [type, names] = [frame.expression(node.cls), frame.constant(node.kwd_attrs)];
        const parts = frame.apply("matchClass", subject, type, node.patterns.length, names);
        return this.testParts(parts, [...node.patterns, ...node.kwd_patterns]);
      }
    }
  }

  private testOptions({ patterns, lineno }: Node<"MatchOr">, subject: string): string {
    const boundByEach = new Set<string>();
    const tests = patterns.map((option) => {
      const before = this.bound.length;
      const test = this.test(option, subject);
      boundByEach.add(String(this.bound.splice(before).sort()));
      return test;
    });
    if (boundByEach.size > 1)
      throw syntaxError("alternative patterns bind different names", lineno);
    this.bound.push(...[...boundByEach].flatMap((names) => names.match(/[^,]+/g) ?? []));
    return `(${tests.join(" || ")})`;
  }

  /** `parts` gives an array with a value for each pattern, or `undefined` if there is no match. */
  private testParts(parts: string, patterns: readonly Pattern[]): string {
    const held = this.frame.temporary();
    const tests = patterns.map((pattern, at) => this.test(pattern, `${held}[${at}]`));
    return `(${[`(${held} = ${parts}) !== undefined`, ...tests].join(" && ")})`;
  }

  private capture(name: string | undefined, subject: string): string {
    if (!name) return "true";
    if (this.bound.includes(name)) {
      throw syntaxError(`multiple assignments to name '${name}' in pattern`, this.frame.line);
    }
    this.bound.push(name);
    const held = this.captures.get(name) ?? this.frame.temporary();
    this.captures.set(name, held);
    return `(${held} = ${subject}, true)`;
  }
}

function matchCase({ pattern, guard, body }: Node<"MatchCase">, subject: string, frame: Frame) {
  const translator = new PatternTranslator(frame);
  const line = frame.setLine(pattern.lineno);
  const test = translator.test(pattern, subject);
  const bindings = [...translator.captures].map(([name, held]) => storeName(name, held, frame));
  const accepted = [...bindings, guard ? frame.test(guard) : "true"].join(", ");
  return `if (${line}, ${test} && (${accepted})) {\n${frame.block(body)}\n}`;
}

export function matchStatement(node: Node<"Match">, frame: Frame): string {
  for (const { pattern, guard } of node.cases.slice(0, -1)) {
    if (pattern.nodeType !== "MatchAs" || pattern.pattern || guard) continue;
    const what = pattern.name ? `name capture '${pattern.name}'` : "wildcard";
    throw syntaxError(`${what} makes remaining patterns unreachable`, pattern.lineno);
  }
  const subject = frame.temporary();
  const start = `${subject} = ${frame.expression(node.subject)};\n`;
  return start + node.cases.map((clause) => matchCase(clause, subject, frame)).join(" else ");
}
