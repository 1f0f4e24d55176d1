import {
  createClass,
  defineConstructor,
  frozensetType,
  isTruthy,
  type Keywords,
  MethodWrapper,
  nativeFunctions,
  nativeType,
  PyDict,
  PyObject,
  PyProperty,
  PySet,
  PyType,
  refuseMembers,
  setAttribute,
  toArray,
  toText,
  typeError,
  typeOf,
  typeType,
  type Value,
} from "../runtime/index.ts";
import { byName, keywordsOf, type Members } from "./declare.ts";

export interface ClassRequest {
  readonly metatype: PyType;
  readonly name: string;
  readonly bases: PyType[];
  readonly namespace: Map<string, Value>;
  readonly keywords: Keywords | undefined;
}

export function toClass(value: Value): PyType {
  if (value instanceof PyType) return value;
  throw typeError(`expected a class, not '${typeOf(value).name}'`);
}

/** A native metaclass: `build` answers each class statement that derives from one of its classes. */
export function metaclass(
  dottedName: string,
  build: (request: ClassRequest) => Value,
  base: PyType = typeType,
): PyType<PyType> {
  const type = nativeType<PyType>(dottedName, base);
  defineConstructor(
    type,
    "__new__(name, bases, namespace, /, **kwargs)",
    (metatype, name, bases, body, keywords) => {
      if (!(body instanceof PyDict)) throw typeError("a class's namespace must be a dict");
      const namespace = new Map(keywordsOf(body.entries));
      return build({
        metatype,
        name: toText(name),
        bases: toArray(bases).map(toClass),
        namespace,
        keywords: keywordsOf(keywords),
      });
    },
  );
  return type;
}

/** A native class whose subclasses `metatype` builds. */
export function nativeTypeOf<Self = Value>(
  metatype: PyType,
  dottedName: string,
  ...bases: PyType[]
): PyType<Self> {
  const type = nativeType<Self>(dottedName, ...bases);
  type.type = metatype;
  return type;
}

function isAbstract(member: Value): boolean {
  if (member instanceof MethodWrapper) return isAbstract(member.wrapped);
  if (member instanceof PyProperty) return isAbstract(member.getter) || isAbstract(member.setter);
  return (
    member instanceof PyObject && isTruthy(member.attributes?.get("__isabstractmethod__") ?? false)
  );
}

/** The methods that each native abstract class leaves to its subclasses. */
export const requiredMethods = new Map<PyType, readonly string[]>();

export const abcMeta = metaclass(
  "abc.ABCMeta",
  ({ name, bases, namespace, metatype, keywords }) => {
    const type = createClass(name, bases, namespace, metatype, keywords);
    const unwritten = type.mro.flatMap((base) => [
      ...[...base.members.keys()].filter((member) => isAbstract(type.lookup(member) ?? null)),
      ...(requiredMethods.get(base) ?? []).filter((member) => type.lookup(member) === undefined),
    ]);
    if (unwritten.length > 0)
      type.members.set("__abstractmethods__", PySet.from(unwritten, frozensetType));
    return type;
  },
);
refuseMembers(abcMeta, "register");

export const abc: Members = {
  ...byName(abcMeta, nativeTypeOf(abcMeta, "abc.ABC")),
  ...nativeFunctions({
    "abstractmethod(funcobj)": (method) => {
      setAttribute(method, "__isabstractmethod__", true);
      return method;
    },
  }),
};
