import { TokenType } from "py-ast";
import type { Token } from "./tokens.ts";
import { syntaxError } from "./tree.ts";

const ENDS_OF_NAME_LISTS = new Map([
  [TokenType.FOR, TokenType.IN],
  [TokenType.LAMBDA, TokenType.COLON],
]);

/** A comprehension has its brackets to itself, which py-ast does not ask of `sorted(x for x in y, key=f)`. */
export class BracketContents {
  private hasFor = false;
  private hasComma = false;
  /** What ends each list of targets or parameters that is open: their commas separate no items. */
  private readonly awaited: TokenType[] = [];

  /** Takes each token that stands directly inside the brackets. */
  add({ type, lineno }: Token): void {
    const end = ENDS_OF_NAME_LISTS.get(type);
    if (end !== undefined) this.awaited.push(end);
    else if (type === this.awaited.at(-1)) this.awaited.pop();
    this.hasFor ||= type === TokenType.FOR;
    this.hasComma ||= type === TokenType.COMMA && this.awaited.length === 0;
    if (this.hasFor && this.hasComma) {
      throw syntaxError("Generator expression must be parenthesized", lineno);
    }
  }
}
