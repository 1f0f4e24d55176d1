/** Runs the few patterns on which `RegExp` and Python disagree, by Python's rules. */
import { widthAt } from "../../text/code-points.ts";
import { caseKey } from "./characters.ts";
import type { Matcher } from "./native-matcher.ts";
import {
  FLAGS,
  type LookNode,
  type ParsedPattern,
  type PatternNode,
  type RepeatNode,
  widthOf,
} from "./pattern-tree.ts";

/** Returns the next step, or whether the attempt has succeeded or must backtrack. */
type Step = (attempt: Attempt) => Step | boolean;

type Undo =
  { readonly resume: Step; readonly at: number } | { readonly slot: number; readonly was: number };

/** Slots 2n and 2n + 1 hold group n's span, but group 0 needs none, so slot 0 is free for this. */
const LAST_GROUP = 0;

class Attempt {
  readonly text: string;
  at = 0;
  readonly #slots: number[] = [];
  readonly #trail: Undo[] = [];

  constructor(text: string) {
    this.text = text;
  }

  get(slot: number): number {
    return this.#slots[slot] ?? -1;
  }

  set(slot: number, value: number): void {
    this.#trail.push({ slot, was: this.get(slot) });
    this.#slots[slot] = value;
  }

  captured(group: number): string | undefined {
    const [start, end] = [this.get(2 * group), this.get(2 * group + 1)];
    return start < 0 || end < start ? undefined : this.text.slice(start, end);
  }

  /** Goes on with `first`, and with `second` from this same state if that fails. */
  branch(first: Step, second: Step): Step {
    this.#trail.push({ resume: second, at: this.at });
    return first;
  }

  /** Runs to the first success, after which its untried branches are dropped. */
  run(first: Step): boolean {
    const base = this.#trail.length;
    let step: Step | boolean = first;
    while (step !== true) {
      if (step) step = step(this);
      else if (this.#trail.length === base) return false;
      else step = this.#undo();
    }
    for (const undo of this.#trail.splice(base)) if ("slot" in undo) this.#trail.push(undo);
    return true;
  }

  #undo(): Step | false {
    const undo = this.#trail.pop() as Undo;
    if ("slot" in undo) {
      this.#slots[undo.slot] = undo.was;
      return false;
    }
    this.at = undo.at;
    return undo.resume;
  }
}

const succeed: Step = () => true;

class StepBuilder {
  #freeSlot: number;

  constructor(freeSlot: number) {
    this.#freeSlot = freeSlot;
  }

  build(node: PatternNode, next: Step): Step {
    switch (node.kind) {
      case "character":
      case "anchor":
        return expressionStep(new RegExp(node.source, "yv"), next);
      case "sequence":
        return node.items.reduceRight((rest: Step, item) => this.build(item, rest), next);
      case "choice":
        return node.items
          .map((item) => this.build(item, next))
          .reduceRight((rest, first) => (attempt) => attempt.branch(first, rest));
      case "group":
        return this.#group(node.index, node.body, next);
      case "atomic": {
        const body = this.build(node.body, succeed);
        return (attempt) => attempt.run(body) && next;
      }
      case "reference":
        return (attempt) => repeatsGroup(attempt, node.index, node.flags) && next;
      case "condition": {
        const [yes, no] = [this.build(node.items[0], next), this.build(node.items[1], next)];
        return (attempt) => (attempt.captured(node.index) === undefined ? no : yes);
      }
      case "look":
        return this.#look(node, next);
      case "repeat":
        return this.#repeat(node, next);
    }
  }

  #group(index: number, node: PatternNode, next: Step): Step {
    const body = this.build(node, (attempt) => {
      attempt.set(2 * index + 1, attempt.at);
      attempt.set(LAST_GROUP, index);
      return next;
    });
    return (attempt) => {
      attempt.set(2 * index, attempt.at);
      return body;
    };
  }

  #look(node: LookNode, next: Step): Step {
    const body = this.build(node.body, succeed);
    const back = node.behind ? widthOf(node.body)[0] : 0;
    return (attempt) => {
      const { at } = attempt;
      for (let left = back; left > 0 && attempt.at >= 0; left--) {
        attempt.at -= widthAt(attempt.text, attempt.at - 2);
      }
      const matched = attempt.at >= 0 && attempt.run(body);
      attempt.at = at;
      return matched !== node.negated && next;
    };
  }

  #repeat(node: RepeatNode, next: Step): Step {
    const turns = this.#freeSlot++;
    const turnStart = this.#freeSlot++;
    const optionalTurn: Step = (attempt) => {
      attempt.set(turnStart, attempt.at);
      return body;
    };
    const decide: Step = (attempt) => {
      const done = attempt.get(turns) + 1;
      attempt.set(turns, done);
      if (done < node.min) return body;
      if (done >= node.max || attempt.at === attempt.get(turnStart)) return next;
      return node.lazy ? attempt.branch(next, optionalTurn) : attempt.branch(optionalTurn, next);
    };
    const body = this.build(node.body, decide);
    return (attempt) => {
      attempt.set(turns, -1);
      attempt.set(turnStart, -1);
      return decide;
    };
  }
}

function expressionStep(expression: RegExp, next: Step): Step {
  return (attempt) => {
    expression.lastIndex = attempt.at;
    if (!expression.test(attempt.text)) return false;
    attempt.at = expression.lastIndex;
    return next;
  };
}

function repeatsGroup(attempt: Attempt, group: number, flags: number): boolean {
  const wanted = attempt.captured(group);
  if (wanted === undefined) return false;
  const seen = attempt.text.slice(attempt.at, attempt.at + wanted.length);
  attempt.at += wanted.length;
  const folded = (text: string) =>
    Array.from(text, (character) => caseKey(character, flags)).join();
  return flags & FLAGS.IGNORECASE ? folded(seen) === folded(wanted) : seen === wanted;
}

export function backtrackingMatcher(pattern: ParsedPattern): Matcher {
  const spanSlots = 2 * (pattern.closingOrder.length + 1);
  let first: Step | undefined;
  let accept = succeed;
  return (text, start, mode) => {
    first ??= new StepBuilder(spanSlots).build(pattern.root, () => accept);
    accept = ({ at }) =>
      mode === "fullmatch" ? at === text.length : mode !== "nonempty" || at > start;
    const attempt = new Attempt(text);
    const lastStart = mode === "search" ? text.length : start;
    for (let from = start; from <= lastStart; from += widthAt(text, from)) {
      attempt.at = from;
      if (!attempt.run(first)) continue;
      const offsets = [from, attempt.at];
      for (let slot = 2; slot < spanSlots; slot++) offsets.push(attempt.get(slot));
      return { offsets, lastGroup: attempt.get(LAST_GROUP) < 0 ? null : attempt.get(LAST_GROUP) };
    }
    return null;
  };
}
