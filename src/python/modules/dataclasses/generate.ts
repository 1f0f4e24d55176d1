/** The methods that `@dataclass` writes. */
import {
  type Comparison,
  call,
  callMethod,
  compareItems,
  comparisons,
  defineMethods,
  defineOperator,
  exceptions,
  getAttribute,
  hashItems,
  isTruthy,
  NotImplemented,
  nativeType,
  type PyObject,
  PyTuple,
  type PyType,
  pyError,
  removeAttribute,
  reprOnce,
  setAttribute,
  storeAttribute,
  toText,
  typeError,
  typeOf,
  type Value,
} from "../../runtime/index.ts";
import { callText } from "../declare.ts";
import { methodBinder } from "../parameters.ts";
import { collectFields, type Field, MISSING } from "./fields.ts";

export interface DataclassOptions {
  readonly init: boolean;
  readonly repr: boolean;
  readonly eq: boolean;
  readonly order: boolean;
  readonly unsafeHash: boolean;
  readonly frozen: boolean;
  readonly matchArgs: boolean;
  readonly keywordOnly: boolean;
}

type Dataclass = PyType<PyObject>;

export const frozenErrorType = nativeType(
  "dataclasses.FrozenInstanceError",
  exceptions.AttributeError,
);

const valuesOf = (self: Value, fields: readonly Field[]) =>
  fields.map(({ name }) => getAttribute(self, name));

function defineInit(type: Dataclass, fields: readonly Field[], frozen: boolean): void {
  const positional = fields.filter(({ init, keywordOnly }) => init && !keywordOnly);
  const parameters = [
    ...positional,
    ...fields.filter(({ init, keywordOnly }) => init && keywordOnly),
  ];
  const misplaced = positional.find(
    ({ hasDefault }, at) => !hasDefault && positional[at - 1]?.hasDefault,
  );
  if (misplaced)
    throw typeError(`non-default argument '${misplaced.name}' follows default argument`);
  const bind = methodBinder(
    `${type.qualifiedName}.__init__`,
    parameters.map(({ name }) => name),
    parameters.map((field) => (field.hasDefault ? field.default : undefined)),
    positional.length,
  );
  const assign = frozen ? storeAttribute : setAttribute;
  defineMethods(type, {
    "__init__(*args, **kwargs)": (self, args, keywords) => {
      const bound = bind(args, keywords);
      const initOnly: Value[] = [];
      for (const field of fields) {
        let value = field.init ? (bound[parameters.indexOf(field)] ?? null) : MISSING;
        if (value === MISSING && field.factory !== MISSING) value = call(field.factory, []);
        if (field.initOnly) initOnly.push(value);
        else if (value !== MISSING) assign(self, field.name, value);
      }
      if (type.lookup("__post_init__")) callMethod(self, "__post_init__", initOnly);
    },
  });
}

function defineComparison(type: Dataclass, operator: Comparison, fields: readonly Field[]): void {
  const { method } = comparisons[operator];
  if (type.members.has(method)) {
    if (operator === "==") return;
    throw typeError(
      `Cannot overwrite attribute ${method} in class ${type.name}. Consider using functools.total_ordering`,
    );
  }
  defineOperator(type, method, (self, other) =>
    typeOf(other) === self.type
      ? compareItems(operator, valuesOf(self, fields), valuesOf(other, fields))
      : NotImplemented,
  );
}

function freeze(type: Dataclass, fields: readonly Field[]): void {
  const unfrozen = (self: PyObject, name: Value, action: string) => {
    if (self.type !== type && !fields.some((field) => field.name === name)) return toText(name);
    throw pyError(frozenErrorType, `cannot ${action} field '${toText(name)}'`);
  };
  defineMethods(type, {
    "__setattr__(name, value)": (self, name, value) =>
      storeAttribute(self, unfrozen(self, name, "assign to"), value),
    "__delattr__(name)": (self, name) => removeAttribute(self, unfrozen(self, name, "delete")),
  });
}

export function generateMethods(type: Dataclass, options: DataclassOptions): Dataclass {
  const { members } = type;
  const declared = collectFields(type, options.keywordOnly);
  const fields = declared.filter(({ initOnly }) => !initOnly);
  const compared = fields.filter(({ compare }) => compare);
  if (options.init && !members.has("__init__")) defineInit(type, declared, options.frozen);
  if (options.repr && !members.has("__repr__")) {
    const shown = (self: Value) =>
      fields
        .filter(({ repr }) => repr)
        .map(({ name }) => [name, getAttribute(self, name)] as const);
    defineMethods(type, {
      "__repr__()": (self) =>
        reprOnce(self, "...", () => callText(self.type.qualifiedName, [], shown(self))),
    });
  }
  if (options.eq) defineComparison(type, "==", compared);
  if (options.order)
    for (const operator of ["<", "<=", ">", ">="] as const)
      defineComparison(type, operator, compared);
  if (options.frozen) freeze(type, fields);
  if (!members.get("__hash__") && (options.eq || options.unsafeHash)) {
    const hashed = fields.filter(({ hash, compare }) => isTruthy(hash ?? compare));
    if (options.frozen || options.unsafeHash)
      defineMethods(type, { "__hash__()": (self) => hashItems(valuesOf(self, hashed)) });
    else members.set("__hash__", null);
  }
  if (options.matchArgs && !members.has("__match_args__")) {
    const positional = declared.filter(({ init, keywordOnly }) => init && !keywordOnly);
    members.set("__match_args__", new PyTuple(positional.map(({ name }) => name)));
  }
  return type;
}
