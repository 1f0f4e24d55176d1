import {
  type BinaryOperator,
  binary,
  binaryMethods,
  type Comparison,
  call,
  callMethod,
  compare,
  comparisons,
  contains,
  deleteItem,
  equals,
  getAttribute,
  getItem,
  inPlace,
  isTruthy,
  iterate,
  nativeFunction,
  nativeFunctions,
  PyTuple,
  setItem,
  toArray,
  toInt,
  toText,
  typeError,
  typeName,
  typeOf,
  unary,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { keywordsOf, type Members } from "./declare.ts";

/** The function for a special method, under that name and the plain one: `__or__` and `or_`. */
function both(method: string, apply: (a: Value, b: Value) => Value): [string, Value][] {
  const name = method.slice(2, -2).replace(/^(and|or)$/, "$&_");
  const native = nativeFunction(`${name}(a, b, /)` as "name(a, b, /)", apply);
  return [
    [name, native],
    [method, native],
  ];
}

const arithmetic = (Object.keys(binaryMethods) as BinaryOperator[])
  .filter((symbol) => symbol !== "divmod()")
  .flatMap((symbol) => [
    ...both(binaryMethods[symbol].direct, (a, b) => binary(symbol, a, b)),
    ...both(binaryMethods[symbol].inPlace, (a, b) => inPlace(symbol, a, b)),
  ]);

const comparing = (Object.keys(comparisons) as Comparison[]).flatMap((symbol) =>
  both(comparisons[symbol].method, (a, b) => compare(symbol, a, b)),
);

/** A callable that reads one key from its argument, or a tuple of several. */
function getter<Key>(name: string, keys: Key[], read: (source: Value, key: Key) => Value): Value {
  const [first] = keys;
  if (first === undefined) throw typeError(`${name} expected 1 argument, got 0`);
  return nativeFunction(`${name}(obj, /)` as "name(obj, /)", (source) =>
    keys.length === 1 ? read(source, first) : new PyTuple(keys.map((key) => read(source, key))),
  );
}

function sequence(value: Value): Value {
  if (typeOf(value).lookup("__getitem__")) return value;
  throw typeError(`'${typeName(value)}' object can't be concatenated`);
}

export const operator: Members = {
  ...Object.fromEntries([...arithmetic, ...comparing]),
  ...nativeFunctions({
    "neg(a, /)": (a) => unary("-", a),
    "pos(a, /)": (a) => unary("+", a),
    "abs(a, /)": (a) => unary("abs()", a),
    "inv(a, /)": (a) => unary("~", a),
    "invert(a, /)": (a) => unary("~", a),
    "not_(a, /)": (a) => !isTruthy(a),
    "truth(a, /)": isTruthy,
    "index(a, /)": toInt,
    "is_(a, b, /)": (a, b) => a === b,
    "is_not(a, b, /)": (a, b) => a !== b,
    "concat(a, b, /)": (a, b) => binary("+", sequence(a), b),
    "iconcat(a, b, /)": (a, b) => inPlace("+", sequence(a), b),
    "contains(a, b, /)": contains,
    "getitem(a, b, /)": getItem,
    "setitem(a, b, c, /)": setItem,
    "delitem(a, b, /)": deleteItem,
    "countOf(a, b, /)": (items, wanted) =>
      toArray(items).filter((item) => equals(item, wanted)).length,
    "indexOf(a, b, /)": (items, wanted) => {
      let at = 0;
      for (const item of iterate(items)) {
        if (equals(item, wanted)) return at;
        at++;
      }
      throw valueError("sequence.index(x): x not in sequence");
    },
    "call(obj, /, *args, **kwargs)": (callee, args, keywords) =>
      call(callee, args, keywordsOf(keywords)),
    "itemgetter(*items)": (keys) => getter("itemgetter", keys, getItem),
    "attrgetter(*attrs)": (names) => {
      const paths = names.map((name) => toText(name, "attribute name").split("."));
      return getter("attrgetter", paths, (source, path) => path.reduce(getAttribute, source));
    },
    "methodcaller(name, /, *args, **kwargs)": (name, args, keywords) =>
      getter("methodcaller", [toText(name, "method name")], (source, method) =>
        callMethod(source, method, args, keywordsOf(keywords)),
      ),
  }),
};
