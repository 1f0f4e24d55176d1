import { classMethodType, MethodWrapper, PyMethod, staticMethodType } from "./callables.ts";
import { bindMember, call, callSpecial } from "./calls.ts";
import { toText } from "./coerce.ts";
import { layoutOf } from "./define.ts";
import { typeError, unsupported } from "./errors.ts";
import { toArray } from "./iteration.ts";
import { perRun } from "./run-state.ts";
import {
  boolType,
  type Keywords,
  noneType,
  objectType,
  PyType,
  strValue,
  typeType,
  type Value,
} from "./values.ts";

/** C3 linearization of the bases. */
function linearize(bases: readonly PyType[]): PyType[] {
  let lines = [...bases.map((base) => base.mro), bases];
  const order: PyType[] = [];
  while (lines.length > 0) {
    const heads = lines.map((line) => line[0] as PyType);
    const next = heads.find((head) => lines.every((line) => line.indexOf(head) <= 0));
    if (next === undefined) {
      const names = [...new Set(heads)].map((head) => head.name).join(", ");
      throw typeError(
        `Cannot create a consistent method resolution\norder (MRO) for bases ${names}`,
      );
    }
    order.push(next);
    lines = lines.map((line) => line.filter((type) => type !== next));
    lines = lines.filter((line) => line.length > 0);
  }
  return order;
}

/** The most derived of these types, which must all lie on one line of descent. */
function mostDerived(types: readonly PyType[], conflict: string): PyType {
  const winner = types.find((type) => types.every((other) => type.isSubtypeOf(other)));
  if (winner === undefined) throw typeError(conflict);
  return winner;
}

export function metatypeFor(bases: readonly PyType[], requested: PyType = typeType): PyType {
  return mostDerived(
    [requested, ...bases.map((base) => base.type)],
    "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases",
  );
}

function checkBases(bases: readonly PyType[]): void {
  for (const [at, base] of bases.entries()) {
    if (bases.indexOf(base) !== at) throw typeError(`duplicate base class ${base.name}`);
    const isClosed =
      base.module === "builtins" && base !== objectType && layoutOf(base) === objectType;
    if (base === boolType || base === noneType || isClosed) {
      throw typeError(`type '${base.name}' is not an acceptable base type`);
    }
  }
  mostDerived(bases.map(layoutOf), "multiple bases have instance lay-out conflict");
}

function applySlots(type: PyType): void {
  const declared = type.members.get("__slots__") ?? "__dict__";
  const names =
    typeof declared === "string" ? [declared] : toArray(declared).map((name) => toText(name));
  const mangled = names.map((name) => (/^__.*[^_]$/.test(name) ? `_${type.name}${name}` : name));
  type.slots = [...type.slots, ...mangled];
  type.instancesHaveAttributes ||= names.includes("__dict__");
}

export const classesOfRun = perRun((): PyType[] => []);

const IMPLICIT_WRAPPERS = [
  ["__new__", staticMethodType],
  ["__init_subclass__", classMethodType],
  ["__class_getitem__", classMethodType],
] as const;

/** What `type.__new__` does: makes a class that belongs to the running program. */
export function createClass(
  name: string,
  declaredBases: readonly PyType[],
  namespace: Iterable<readonly [string, Value]>,
  metatype: PyType = typeType,
  keywords?: Keywords,
): PyType {
  const bases = declaredBases.length > 0 ? declaredBases : [objectType];
  checkBases(bases);
  const type = new PyType(name, bases, metatypeFor(bases, metatype));
  type.mro = [type, ...linearize(bases)];
  type.isMutable = true;
  classesOfRun().push(type);
  type.module = "__main__";
  const { members } = type;
  for (const [key, member] of namespace) members.set(key, member);
  type.qualifiedName = strValue(members.get("__qualname__") ?? null) ?? name;
  members.delete("__qualname__");
  if (!members.has("__doc__")) members.set("__doc__", null);
  if (!members.has("__module__")) members.set("__module__", type.module);
  applySlots(type);
  for (const hook of ["__getattribute__", "__del__", "__prepare__"]) {
    if (members.has(hook)) throw unsupported(`defining ${hook}`);
  }
  if (members.has("__eq__") && !members.has("__hash__")) members.set("__hash__", null);
  for (const [key, wrapper] of IMPLICIT_WRAPPERS) {
    const member = members.get(key);
    if (member instanceof PyMethod) members.set(key, new MethodWrapper(wrapper, member));
  }
  for (const [key, member] of [...members]) callSpecial(member, "__set_name__", [type, key]);
  const parent = type.mro.find((base) => base !== type && base.members.has("__init_subclass__"));
  const hook = parent?.members.get("__init_subclass__");
  if (hook !== undefined) call(bindMember(hook, undefined, type), [], keywords);
  return type;
}
