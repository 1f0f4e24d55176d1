/**
 * The state of code generation. Generated JavaScript holds no text of the program: a variable is
 * a numbered slot, and every name and constant is read from a table.
 */
import type { ExprNode, StmtNode } from "py-ast";
import type { Resolution } from "../check/resolve.ts";
import type { Scope } from "../check/scope.ts";
import type { Builtins } from "../check/uses.ts";
import type { OperationName } from "../operations/index.ts";
import type { Literals } from "../parse/literals.ts";
import type { Node } from "../parse/tree.ts";

/** What all the frames of one program share. */
export interface Unit {
  readonly resolution: Resolution;
  readonly builtins: Builtins;
  readonly literals: Literals;
  readonly constants: unknown[];
  readonly operations: Set<OperationName>;
  readonly expression: (node: ExprNode, frame: Frame, asTest: boolean) => string;
  readonly statement: (node: StmtNode, frame: Frame) => string;
  nameCount: number;
}

/** V8 keeps one copy of each property name, and compares those by address alone. */
function interned(text: string): string {
  const holder: Record<string, null> = Object.create(null);
  holder[text] = null;
  return Object.keys(holder)[0] as string;
}

/** One generated function: the module, a `def`, a class body or a comprehension. */
export class Frame {
  readonly unit: Unit;
  readonly scope: Scope;
  readonly parent: Frame | undefined;
  /** The line that `state.line` holds where the code being generated will run. */
  line: number;
  /** The label that `break` leaves. */
  loop: string | undefined;
  /** In a class body: its namespace, and the cell that `super()` reads once the class exists. */
  classNames: { readonly namespace: string; readonly cell: string } | undefined;
  firstParameter: string | undefined;
  private readonly temporaries: string[] = [];

  constructor(unit: Unit, scope: Scope, parent?: Frame) {
    this.unit = unit;
    this.scope = scope;
    this.parent = parent;
    this.line = parent?.line ?? 0;
  }

  child(node: Node): Frame {
    return new Frame(this.unit, this.unit.resolution.scopes.get(node) as Scope, this);
  }

  expression(node: ExprNode): string {
    return this.unit.expression(node, this, false);
  }

  optional(node: ExprNode | null | undefined, absent = "null"): string {
    return node ? this.expression(node) : absent;
  }

  /** The expression's truth, as a JavaScript boolean. */
  test(node: ExprNode): string {
    return this.unit.expression(node, this, true);
  }

  block(statements: readonly StmtNode[]): string {
    return statements.map((statement) => this.unit.statement(statement, this)).join("\n");
  }

  setLine(line: number): string {
    this.line = line;
    return `state.line = ${line}`;
  }

  constant(value: unknown): string {
    const isInline = value === null || typeof value === "boolean" || typeof value === "number";
    if (isInline) return `(${value})`;
    return `k[${this.unit.constants.push(typeof value === "string" ? interned(value) : value) - 1}]`;
  }

  /** A name that is private to a class if it is written as such. */
  identifier(name: string): string {
    return this.constant(this.scope.mangle(name));
  }

  apply(operation: OperationName, ...args: (string | number)[]): string {
    this.unit.operations.add(operation);
    return `${operation}(${args.join(", ")})`;
  }

  uniqueName(): string {
    return `t${this.unit.nameCount++}`;
  }

  temporary(): string {
    const name = this.uniqueName();
    this.temporaries.push(name);
    return name;
  }

  /** Puts the frame's declarations before its finished body. */
  enclose(body: string): string {
    const variables = this.scope.kind === "class" ? [] : [...this.scope.variables.values()];
    const names = [...variables.map(({ slot }) => `v${slot}`), ...this.temporaries];
    return names.length > 0 ? `var ${names.join(", ")};\n${body}` : body;
  }
}
