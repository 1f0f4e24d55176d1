/** What can stand on the left of `=`, or after `del`. */
import type { ExprNode } from "py-ast";
import { isStarred, type Node, syntaxError } from "../parse/tree.ts";
import type { Frame } from "./frame.ts";
import { loadName, storeName } from "./names.ts";
import { binaryOperation } from "./operators.ts";

/** Statements that assign `value`, which is evaluated once and before any part of the target. */
export function assign(target: ExprNode, value: string, frame: Frame): string {
  if (target.nodeType === "Name") return `${storeName(target.id, value, frame)};`;
  if (target.nodeType === "Tuple" || target.nodeType === "List")
    return unpack(target, value, frame);
  const held = frame.temporary();
  const { owner, key, write } = placeOf(target, frame);
  return `${held} = ${value}; ${frame.apply(write, owner, key, held)};`;
}

function unpack({ elts, lineno }: Node<"Tuple" | "List">, value: string, frame: Frame): string {
  if (elts.filter(isStarred).length > 1) {
    throw syntaxError("multiple starred expressions in assignment", lineno);
  }
  const star = elts.findIndex(isStarred);
  const items = frame.temporary();
  const unpacked =
    star < 0
      ? frame.apply("unpack", value, elts.length)
      : frame.apply("unpackStarred", value, star, elts.length - star - 1);
  const steps = elts.map((part, at) =>
    assign(part.nodeType === "Starred" ? part.value : part, `${items}[${at}]`, frame),
  );
  return `${items} = ${unpacked}; ${steps.join(" ")}`;
}

/** An attribute or a subscript: the code for its two parts, and the operations on it. */
function placeOf(target: ExprNode, frame: Frame) {
  if (target.nodeType === "Attribute") {
    const [owner, key] = [frame.expression(target.value), frame.identifier(target.attr)];
    return {
      owner,
      key,
      read: "getAttribute",
      write: "setAttribute",
      remove: "deleteAttribute",
    } as const;
  }
  if (target.nodeType === "Subscript") {
    const [owner, key] = [frame.expression(target.value), frame.expression(target.slice)];
    return { owner, key, read: "readItem", write: "writeItem", remove: "deleteItem" } as const;
  }
  throw syntaxError("cannot assign to or delete this expression", target.lineno);
}

export function augment({ target, op, value }: Node<"AugAssign">, frame: Frame): string {
  const updated = (current: string) =>
    binaryOperation(op, current, frame.expression(value), frame, true);
  if (target.nodeType === "Name") return assign(target, updated(loadName(target.id, frame)), frame);
  const place = placeOf(target, frame);
  const [owner, key] = [frame.temporary(), frame.temporary()];
  const result = updated(frame.apply(place.read, owner, key));
  return `${frame.apply(place.write, `${owner} = ${place.owner}`, `${key} = ${place.key}`, result)};`;
}

export function remove(target: ExprNode, frame: Frame): string {
  if (target.nodeType === "Name") {
    return `${loadName(target.id, frame)}; ${storeName(target.id, "undefined", frame)};`;
  }
  if (target.nodeType === "Tuple" || target.nodeType === "List") {
    return target.elts.map((part) => remove(part, frame)).join(" ");
  }
  const place = placeOf(target, frame);
  return `${frame.apply(place.remove, place.owner, place.key)};`;
}
