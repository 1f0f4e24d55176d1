/**
 * `try` and `with`. Every `catch` starts with `caught`, which throws on whatever is not a Python
 * exception; that must also skip the program's `finally` blocks.
 */
import { type Node, syntaxError } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";
import { storeName } from "./names.ts";
import { assign } from "./targets.ts";

/** Runs `body` with `exception` as the one being handled. */
function whileHandling(exception: string, body: string, frame: Frame): string {
  const outer = frame.temporary();
  return `${outer} = state.handling; state.handling = ${exception};
try {\n${body}\n} catch (error) { throw ${frame.apply("caught", "error")}; }
finally { state.handling = ${outer}; }`;
}

function handler(node: Node<"ExceptHandler">, exception: string, frame: Frame): string {
  const line = frame.setLine(node.lineno);
  const test = node.type ? frame.apply("matches", exception, frame.expression(node.type)) : "true";
  let body = frame.block(node.body);
  if (node.name) {
    const unbind = storeName(node.name, "undefined", frame);
    body = `${storeName(node.name, exception, frame)}; try {\n${body}\n} finally { ${unbind}; }`;
  }
  return `if (${line}, ${test}) {\n${body}\n} else `;
}

function tryExcept(node: Node<"Try">, frame: Frame): string {
  const body = frame.block(node.body);
  if (node.handlers.length === 0) return body;
  const bare = node.handlers.slice(0, -1).find(({ type }) => !type);
  if (bare) throw syntaxError("default 'except:' must be last", bare.lineno);
  const [exception, label] = [frame.temporary(), frame.uniqueName()];
  const handlers = node.handlers.map((clause) => handler(clause, exception, frame)).join("");
  return `${label}: {
try {\n${body}\n} catch (error) {
${exception} = ${frame.apply("caught", "error")};
${whileHandling(exception, `${handlers}throw ${exception};`, frame)}
break ${label};
}\n${frame.block(node.orelse)}\n}`;
}

export function tryStatement(node: Node<"Try">, frame: Frame): string {
  if (node.handlers.length === 0 && (node.finalbody.length === 0 || node.orelse.length > 0)) {
    throw syntaxError("expected 'except' or 'finally' block", node.lineno);
  }
  const guarded = tryExcept(node, frame);
  if (node.finalbody.length === 0) return guarded;
  const pending = frame.temporary();
  const cleanUp = whileHandling(pending, frame.block(node.finalbody), frame);
  return `${pending} = state.handling;
try {\n${guarded}\n} catch (error) {
${pending} = undefined; throw ${pending} = ${frame.apply("caught", "error")};
} finally { if (${pending} !== undefined) {\n${cleanUp}\n} }`;
}

export function withStatement(node: Node<"With">, frame: Frame, depth = 0): string {
  const item = node.items[depth];
  if (item === undefined) return frame.block(node.body);
  const context = frame.temporary();
  const entry = frame.apply("enterContext", frame.expression(item.context_expr));
  const binding = item.optional_vars ? assign(item.optional_vars, `${context}.value`, frame) : "";
  return `${context} = ${entry};
try {\n${binding}\n${withStatement(node, frame, depth + 1)}\n}
catch (error) { ${context}.fail(error); } finally { ${context}.leave(); }`;
}
