import type { Variable } from "../check/scope.ts";
import { UNSUPPORTED_BUILTINS, undefinedNameHint, unsupportedBuiltin } from "../check/uses.ts";
import { exceptions, pyError } from "../runtime/index.ts";
import type { Frame } from "./frame.ts";

/** Code that raises the error for reading a name that has no value. */
function failure(name: string, variable: Variable | undefined, frame: Frame): string {
  const { scope, unit } = frame;
  return frame.apply(
    "fail",
    frame.constant(() => {
      if (variable === undefined || variable.scope.kind === "module") {
        const error = pyError(exceptions.NameError, `name '${name}' is not defined`);
        return error.withHint(undefinedNameHint(name, scope, unit.builtins));
      }
      const unbound = `variable '${name}' where it is not associated with a value`;
      return variable.scope === scope
        ? pyError(exceptions.UnboundLocalError, `cannot access local ${unbound}`)
        : pyError(exceptions.NameError, `cannot access free ${unbound} in enclosing scope`);
    }),
  );
}

export function enclosingClass(frame: Frame | undefined): Frame["classNames"] {
  return frame && (frame.classNames ?? enclosingClass(frame.parent));
}

function loadVariable(name: string, variable: Variable | undefined, frame: Frame): string {
  if (variable?.isAlwaysBound) return `v${variable.slot}`;
  const isGlobal = variable === undefined || variable.scope.kind === "module";
  const builtin = isGlobal ? frame.unit.builtins.get(name) : undefined;
  const fallback = builtin === undefined ? failure(name, variable, frame) : frame.constant(builtin);
  if (variable === undefined) return fallback;
  return `(v${variable.slot} !== undefined ? v${variable.slot} : ${fallback})`;
}

export function loadName(name: string, frame: Frame): string {
  const variable = frame.scope.resolve(name);
  if (variable === undefined && UNSUPPORTED_BUILTINS.has(name)) {
    return frame.apply(
      "fail",
      frame.constant(() => unsupportedBuiltin(name)),
    );
  }
  const owner = name === "__class__" ? enclosingClass(frame.parent) : undefined;
  if (variable === undefined && owner) return `${owner.cell}.contents()`;
  if (variable?.scope.kind !== "class") return loadVariable(name, variable, frame);
  const found = frame.temporary();
  const global = loadVariable(name, frame.scope.root.variables.get(name), frame);
  const lookup = `${frame.classNames?.namespace}.get(${frame.identifier(name)})`;
  return `((${found} = ${lookup}) !== undefined ? ${found} : ${global})`;
}

/** An expression that binds a name. `undefined` as the value unbinds it. */
export function storeName(name: string, value: string, frame: Frame): string {
  const variable = frame.scope.resolve(name) as Variable;
  if (variable.scope.kind !== "class") return `v${variable.slot} = ${value}`;
  const namespace = frame.classNames?.namespace;
  if (value === "undefined") return `${namespace}.delete(${frame.identifier(name)})`;
  return `${namespace}.set(${frame.identifier(name)}, ${value})`;
}
