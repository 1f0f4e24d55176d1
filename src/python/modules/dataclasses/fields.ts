import {
  defineGetters,
  isTruthy,
  nativeFunction,
  nativeType,
  PyDict,
  PyObject,
  PyType,
  refuseMembers,
  repr,
  typeError,
  typeOf,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { annotationsOf } from "../declare.ts";

export const MISSING = new PyObject(nativeType("dataclasses._MISSING_TYPE"));
export const fieldType = nativeType<Field>("dataclasses.Field");

export class Field extends PyObject {
  name = "";
  default: Value = MISSING;
  factory: Value = MISSING;
  init = true;
  repr = true;
  compare = true;
  hash: Value = null;
  keywordOnly: boolean | undefined;
  metadata: Value = new PyDict();
  /** An `InitVar`, which goes to `__post_init__` and is not stored. */
  initOnly = false;

  get hasDefault(): boolean {
    return this.default !== MISSING || this.factory !== MISSING;
  }
}

defineGetters(fieldType, {
  name: (self) => self.name,
  default: (self) => self.default,
  default_factory: (self) => self.factory,
  init: (self) => self.init,
  repr: (self) => self.repr,
  compare: (self) => self.compare,
  hash: (self) => self.hash,
  kw_only: (self) => self.keywordOnly ?? false,
  metadata: (self) => self.metadata,
});
// Annotations are kept as text, never evaluated.
refuseMembers(fieldType, "type");

export const field = nativeFunction(
  "field(*, default?, default_factory?, init?, repr?, hash?, compare?, metadata?, kw_only?)",
  (
    value = MISSING,
    factory = MISSING,
    init = true,
    shown = true,
    hash = null,
    compare = true,
    metadata,
    keywordOnly,
  ) => {
    if (value !== MISSING && factory !== MISSING)
      throw valueError("cannot specify both default and default_factory");
    return Object.assign(new Field(fieldType), {
      default: value,
      factory,
      init: isTruthy(init),
      repr: isTruthy(shown),
      compare: isTruthy(compare),
      hash,
      metadata: metadata ?? new PyDict(),
      keywordOnly: keywordOnly === undefined ? undefined : isTruthy(keywordOnly),
    });
  },
);

/** The fields of a dataclass or of one's instance, `InitVar`s included. */
export function declaredFields(subject: Value): Field[] | undefined {
  const table = (subject instanceof PyType ? subject : typeOf(subject)).lookup(
    "__dataclass_fields__",
  );
  if (!(table instanceof PyDict)) return undefined;
  return [...table.entries.values()].filter((entry) => entry instanceof Field);
}

function ownField(type: PyType, name: string): Field {
  const declared = type.lookup(name);
  const own = declared instanceof Field ? declared : new Field(fieldType);
  own.name = name;
  if (own !== declared) own.default = declared === undefined ? MISSING : declared;
  else if (own.default === MISSING) type.members.delete(name);
  else type.members.set(name, own.default);
  if (typeOf(own.default).lookup("__hash__") === null) {
    throw valueError(
      `mutable default ${repr(typeOf(own.default))} for field ${name} is not allowed: use default_factory`,
    );
  }
  return own;
}

/** Reads a class's fields after its bases', and leaves their plain defaults on the class. */
export function collectFields(type: PyType, keywordOnly: boolean): Field[] {
  const inherited = type.mro
    .slice(1)
    .reverse()
    .flatMap((base) => declaredFields(base) ?? []);
  const fields = new Map(inherited.map((entry) => [entry.name, entry]));
  let afterMarker = keywordOnly;
  for (const [name, annotation] of annotationsOf(type.members)) {
    const marker = /^["']?(?:\w+\.)?(ClassVar|InitVar|KW_ONLY)\b/.exec(annotation)?.[1];
    afterMarker ||= marker === "KW_ONLY";
    if (marker === "ClassVar" || marker === "KW_ONLY") continue;
    const own = ownField(type, name);
    own.initOnly = marker === "InitVar";
    own.keywordOnly ??= afterMarker;
    fields.set(name, own);
  }
  for (const [name, member] of type.members) {
    if (member instanceof Field) throw typeError(`'${name}' is a field but has no type annotation`);
  }
  type.members.set("__dataclass_fields__", PyDict.from(fields));
  return [...fields.values()];
}
