/** `eval` of one expression, through the same parser and compiler as a program. */
import { type Resolution, resolveNames } from "../check/resolve.ts";
import { type Builtins, isHostName } from "../check/uses.ts";
import { compileProgram } from "../compile/program.ts";
import { GlobalVariables } from "../operations/namespaces.ts";
import { readExpression } from "../parse/expression.ts";
import {
  dictType,
  type NativeFunction,
  nativeFunction,
  PyBytes,
  PyDict,
  state,
  toText,
  unsupported,
  type Value,
} from "../runtime/index.ts";

interface Namespaces {
  readonly globals: PyDict | undefined;
  readonly locals: PyDict | undefined;
  readonly builtins: Builtins;
}

const SEES_VARIABLES = /^(?:eval|globals|locals|vars)$/;

function toNamespace(value: Value): PyDict | undefined {
  if (value === null) return undefined;
  if (value instanceof PyDict && value.type === dictType) return value;
  throw unsupported("eval() with its variables in anything but a dict");
}

/** `{"__builtins__": {}}` is the usual way to ask for none. */
function builtinsFor(globals: PyDict | undefined, standard: Builtins): Builtins {
  const chosen = globals instanceof GlobalVariables ? undefined : globals?.get("__builtins__");
  if (chosen === undefined) return standard;
  const entries = chosen instanceof PyDict ? [...chosen.entries] : [];
  return new Map(entries.map(([name, value]) => [toText(name), value]));
}

/** The values of the variables that the text reads, where passing them in is as good as sharing. */
function variablesRead(resolution: Resolution, { globals, locals, builtins }: Namespaces) {
  if (resolution.globals.variables.size > 0) throw unsupported("':=' inside eval()");
  const variables = new Map<string, Value>();
  for (const { node, scope } of resolution.uses) {
    if (node.nodeType !== "Name" || scope.resolve(node.id) !== undefined) continue;
    if (SEES_VARIABLES.test(node.id)) throw unsupported(`${node.id}() inside eval()`);
    const value = (locals?.has(node.id) ? locals : globals)?.get(node.id);
    if (value !== undefined && scope !== resolution.globals) {
      throw unsupported("a variable in a lambda or comprehension inside eval()");
    }
    if (value !== undefined) variables.set(node.id, value);
    // The text may come from a record that someone else wrote.
    else if (isHostName(node.id, builtins)) throw unsupported(`'${node.id}' inside eval()`);
    else if (globals === undefined && !builtins.has(node.id)) {
      throw unsupported("a variable in this use of eval()", "Write eval(text) as a direct call.");
    }
  }
  return variables;
}

function evaluate(text: string, namespaces: Namespaces): Value {
  const run = readExpression(text, (parsed) => {
    const variables = variablesRead(resolveNames(parsed.tree, []), namespaces);
    const resolution = resolveNames(parsed.tree, variables.keys());
    const compiled = compileProgram(parsed, resolution, namespaces.builtins, true);
    return () => compiled(variables) ?? null;
  });
  const { line } = state;
  try {
    return run();
  } finally {
    state.line = line;
  }
}

/** The compiler gives a direct `eval(text)` its caller's variables as the other two arguments. */
export function evalBuiltin(builtins: Builtins): NativeFunction {
  return nativeFunction(
    "eval(source, globals?, locals?, /)",
    (source, outer = null, inner = null) => {
      if (source instanceof PyBytes) throw unsupported("eval() of bytes");
      const globals = toNamespace(outer);
      const namespaces = {
        globals,
        locals: toNamespace(inner),
        builtins: builtinsFor(globals, builtins),
      };
      return evaluate(toText(source, "eval() arg 1"), namespaces);
    },
  );
}
