import {
  createClass,
  defineClassMethods,
  defineGetters,
  defineMethods,
  defineStaticMethods,
  isTruthy,
  layoutOf,
  nativeFunction,
  nativeType,
  PyDict,
  PyList,
  PyTuple,
  PyType,
  repr,
  str,
  strValue,
  toArray,
  tupleType,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { isIdentifier } from "../../text/character-tests.ts";
import { callText, isAbsent } from "../declare.ts";
import { isKeyword } from "../keyword.ts";
import { methodBinder } from "../parameters.ts";

function instanceOf(cls: Value, items: readonly Value[]): PyTuple {
  if (cls instanceof PyType && layoutOf(cls) === tupleType) return new PyTuple(items, cls);
  throw typeError(`${repr(cls)} is not a subtype of tuple`);
}

/** Gives a subtype of `tuple` its fields. `defaults` are for the last ones. */
function defineFields(
  type: PyType<PyTuple>,
  names: readonly string[],
  defaults: readonly Value[],
  shownName?: string,
): void {
  const firstDefault = names.length - defaults.length;
  const bind = methodBinder(
    `${type.name}.__new__`,
    names,
    names.map((_, at) => defaults[at - firstDefault]),
  );
  const entriesOf = ({ items }: PyTuple) =>
    names.map((name, at) => [name, items[at] ?? null] as const);
  type.members.set("_fields", new PyTuple(names)).set("__match_args__", new PyTuple(names));
  defineGetters(
    type,
    Object.fromEntries(names.map((name, at) => [name, (self: PyTuple) => self.items[at] ?? null])),
  );
  defineClassMethods(type, {
    "_make(iterable)": (cls, iterable) => {
      const items = toArray(iterable);
      if (items.length !== names.length)
        throw typeError(`Expected ${names.length} arguments, got ${items.length}`);
      return instanceOf(cls, items);
    },
  });
  defineMethods(type, {
    "__repr__()": (self) => callText(shownName ?? self.type.name, [], entriesOf(self)),
    "_asdict()": (self) => PyDict.from(entriesOf(self)),
    "_replace(**kwds)": (self, changes) => {
      const unknown = [...changes.keys()].filter((name) => !names.includes(name));
      if (unknown.length > 0)
        throw valueError(`Got unexpected field names: ${repr(new PyList(unknown))}`);
      return new PyTuple([...new Map([...entriesOf(self), ...changes]).values()], self.type);
    },
  });
  if (!type.isMutable) return;
  type.members.set(
    "_field_defaults",
    PyDict.from(defaults.map((value, at) => [names[firstDefault + at] ?? "", value])),
  );
  defineStaticMethods(type, {
    "__new__(cls, /, *args, **kwargs)": (cls, args, keywords) =>
      instanceOf(cls, bind(args, keywords)),
  });
}

/** A named tuple that a module gives as a result. Those that CPython writes in C show their module. */
export function resultTuple(
  dottedName: string,
  fields: string,
  showsModule = false,
): PyType<PyTuple> {
  const type = nativeType<PyTuple>(dottedName, tupleType);
  defineFields(type, fields.split(" "), [], showsModule ? dottedName : undefined);
  return type;
}

function faultOf(name: string, earlier: readonly string[]): string | undefined {
  if (!isIdentifier(name)) return "Type names and field names must be valid identifiers";
  if (isKeyword(name)) return "Type names and field names cannot be a keyword";
  if (name.startsWith("_")) return "Field names cannot start with an underscore";
  return earlier.includes(name) ? "Encountered duplicate field name" : undefined;
}

export function namedTupleClass(
  name: string,
  fields: readonly string[],
  defaults: readonly Value[],
  rename = false,
): PyType {
  const names = fields.map((field, at) => {
    const fault = faultOf(field, fields.slice(0, at));
    if (fault && !rename) throw valueError(`${fault}: ${repr(field)}`);
    return fault ? `_${at}` : field;
  });
  if (defaults.length > names.length) throw typeError("Got more default values than field names");
  const doc = `${name}(${names.join(", ")}${names.length === 1 ? "," : ""})`;
  const type = createClass(name, [tupleType], [["__doc__", doc]]) as PyType<PyTuple>;
  type.instancesHaveAttributes = false;
  defineFields(type, names, defaults);
  return type;
}

/** Names given as one string, parted by commas or spaces, or as a sequence. */
export function nameList(names: Value): Value[] {
  return (
    strValue(names)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? toArray(names)
  );
}

export const namedtuple = nativeFunction(
  "namedtuple(typename, field_names, *, rename?, defaults?, module?)",
  (name, fields, rename = false, defaults) =>
    namedTupleClass(
      str(name),
      nameList(fields).map(str),
      isAbsent(defaults) ? [] : toArray(defaults),
      isTruthy(rename),
    ),
);
