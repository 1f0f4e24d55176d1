import { compileFunction } from "node:vm";
import type { StmtNode } from "py-ast";
import type { Resolution } from "../check/resolve.ts";
import type { Builtins } from "../check/uses.ts";
import { operations } from "../operations/index.ts";
import { Literals } from "../parse/literals.ts";
import type { ParsedProgram } from "../parse/parse.ts";
import { state, type Value } from "../runtime/index.ts";
import { expression } from "./expressions.ts";
import { Frame, type Unit } from "./frame.ts";
import { statement } from "./statements.ts";

/**
 * Gives the value of a last expression or a top-level `return`. If `globals` was asked for, the
 * program starts from those variables and leaves its own there, however it ends.
 */
export type CompiledProgram = (globals?: Map<string, Value>) => Value | undefined;

function returningLastValue(body: readonly StmtNode[]): readonly StmtNode[] {
  const last = body.at(-1);
  return last?.nodeType === "Expr" ? body.with(-1, { ...last, nodeType: "Return" }) : body;
}

function sharingGlobals(body: string, frame: Frame): string {
  const variables = [...frame.scope.variables];
  const names = frame.constant(variables.map(([name]) => name));
  const slots = variables.map(([, { slot }]) => `v${slot}`);
  const loads = slots.map((slot, at) => `${slot} = globals.get(${names}[${at}]);`);
  const save = frame.apply("saveGlobals", "globals", names, `[${slots.join(", ")}]`);
  return `${loads.join(" ")}\ntry {\n${body}\n} finally { ${save}; }`;
}

export function compileProgram(
  { tree, lines }: ParsedProgram,
  resolution: Resolution,
  builtins: Builtins,
  sharesGlobals: boolean,
): CompiledProgram {
  const unit: Unit = {
    resolution,
    builtins,
    literals: new Literals(lines),
    constants: [],
    operations: new Set(),
    expression,
    statement,
    nameCount: 0,
  };
  const frame = new Frame(unit, resolution.globals);
  const body = frame.block(returningLastValue(tree.body));
  const source = frame.enclose(sharesGlobals ? sharingGlobals(body, frame) : body);
  const used = [...unit.operations];
  const run = compileFunction(`"use strict";\n${source}`, ["globals", "state", "k", ...used]);
  return (globals) => run(globals, state, unit.constants, ...used.map((name) => operations[name]));
}
