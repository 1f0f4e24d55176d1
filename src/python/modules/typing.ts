/** Annotations are never evaluated, so most names here only need to exist, subscript and combine. */
import {
  call,
  createClass,
  defineMethods,
  dictType,
  frozensetType,
  getItem,
  listType,
  nativeFunction,
  nativeFunctions,
  nativeType,
  PyDict,
  PyObject,
  PyTuple,
  PyType,
  refuseMembers,
  repr,
  setType,
  str,
  strType,
  toArray,
  tupleType,
  typeError,
  typeType,
  type Value,
} from "../runtime/index.ts";
import { allowSubscript } from "../types/generic-alias.ts";
import { abcMeta, type ClassRequest, metaclass, nativeTypeOf } from "./abc.ts";
import { collectionsAbc } from "./collections/abc.ts";
import { counterType } from "./collections/counter.ts";
import { dequeType } from "./collections/deque.ts";
import { defaultDictType, orderedDictType } from "./collections/dicts.ts";
import { namedTupleClass } from "./collections/named-tuple.ts";
import { annotationsOf, byName, keywordsOf, type Members } from "./declare.ts";
import { matchType } from "./re/match.ts";
import { patternType } from "./re/pattern.ts";

const formType = nativeType<TypeForm>("typing._SpecialForm");

class TypeForm extends PyObject {
  readonly text: string;

  constructor(text: string) {
    super(formType);
    this.text = text;
  }
}

function shown(value: Value): string {
  if (value instanceof PyTuple) return value.items.map(shown).join(", ");
  return value instanceof PyType ? value.name : repr(value);
}

defineMethods(formType, {
  "__repr__()": (self) => self.text,
  "__getitem__(parameters, /)": (self, parameters) =>
    new TypeForm(`${self.text}[${shown(parameters)}]`),
  "__or__(other, /)": (self, other) => new TypeForm(`typing.Union[${self.text}, ${shown(other)}]`),
  "__ror__(other, /)": (self, other) => new TypeForm(`typing.Union[${shown(other)}, ${self.text}]`),
});
formType.members.set("__iter__", null);
refuseMembers(formType, "__args__ __origin__ __instancecheck__");

function namedTupleFrom({ name, namespace }: ClassRequest): PyType {
  const fields = annotationsOf(namespace).map(([field]) => field);
  const firstDefault = fields.findIndex((field) => namespace.has(field));
  const defaults = fields.slice(firstDefault < 0 ? fields.length : firstDefault).map((field) => {
    const value = namespace.get(field);
    if (value === undefined)
      throw typeError(`Non-default namedtuple field ${field} cannot follow default field`);
    return value;
  });
  const type = namedTupleClass(name, fields, defaults);
  for (const [key, member] of namespace) if (!fields.includes(key)) type.members.set(key, member);
  return type;
}

const namedTupleMeta = metaclass("typing.NamedTupleMeta", namedTupleFrom);
defineMethods(namedTupleMeta, {
  "__call__(typename, fields, /)": (_, name, fields) =>
    namedTupleClass(
      str(name),
      toArray(fields).map((field) => str(getItem(field, 0))),
      [],
    ),
});

const typedDictMeta = metaclass("typing._TypedDictMeta", ({ name, bases, namespace, metatype }) => {
  const inherited = bases.flatMap((base) => annotationsOf(base.members));
  namespace.set("__annotations__", PyDict.from([...inherited, ...annotationsOf(namespace)]));
  return createClass(name, [], namespace, metatype);
});
const typedDictType = nativeTypeOf(typedDictMeta, "typing.TypedDict");
defineMethods(typedDictMeta, {
  "__call__(*args, **kwargs)": (cls, args, keywords) =>
    cls === typedDictType
      ? createClass(str(args[0] ?? null), [], [], typedDictMeta)
      : call(dictType, args, keywordsOf(keywords)),
});

const genericType = nativeType("typing.Generic");
allowSubscript(genericType);

const FORMS = `Annotated Any AnyStr BinaryIO ClassVar Concatenate Final IO Literal LiteralString Never NoReturn
  NotRequired Optional Required Self SupportsFloat SupportsIndex SupportsInt TextIO TypeAlias TypeGuard Union`;

const itself = (value: Value) => value;

export const typing: Members = {
  ...Object.fromEntries(FORMS.split(/\s+/).map((name) => [name, new TypeForm(`typing.${name}`)])),
  ...collectionsAbc,
  ...byName(genericType, typedDictType, counterType, orderedDictType, patternType, matchType),
  ...byName(
    nativeTypeOf(namedTupleMeta, "typing.NamedTuple"),
    nativeTypeOf(abcMeta, "typing.Protocol", genericType),
  ),
  AbstractSet: collectionsAbc.Set ?? null,
  DefaultDict: defaultDictType,
  Deque: dequeType,
  Dict: dictType,
  FrozenSet: frozensetType,
  List: listType,
  Set: setType,
  Text: strType,
  Tuple: tupleType,
  Type: typeType,
  TYPE_CHECKING: false,
  ...nativeFunctions({
    "TypeVar(name, *constraints, **options)": (name) => new TypeForm(`~${str(name)}`),
    "ParamSpec(name, **options)": (name) => new TypeForm(`~${str(name)}`),
    "NewType(name, tp)": () => nativeFunction("NewType(x, /)", itself),
    "cast(typ, val)": (_, value) => value,
    "final(f)": itself,
    "overload(func)": itself,
  }),
};
