import { createHash, randomBytes } from "node:crypto";
import {
  call,
  compareText,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOrdering,
  hashOf,
  nativeFunctions,
  nativeType,
  normalizeInt,
  PyBytes,
  PyObject,
  type PyType,
  refuseMembers,
  toIndex,
  toInt,
  toText,
  typeError,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { toBytes } from "../text/bytes-methods.ts";
import { encode, toBuffer } from "../text/codecs.ts";
import { byName, isAbsent, type Members, type Optional } from "./declare.ts";

const uuidType = nativeType<Uuid>("uuid.UUID");

class Uuid extends PyObject {
  /** 32 digits in lower case. */
  readonly hex: string;

  constructor(hex: string, version?: number, type: PyType = uuidType) {
    super(type);
    const variant = (8 | (Number.parseInt(hex.charAt(16), 16) & 3)).toString(16);
    this.hex = version
      ? `${hex.slice(0, 12)}${version}${hex.slice(13, 16)}${variant}${hex.slice(17, 32)}`
      : hex;
  }
}

const integerOf = (self: Uuid) => normalizeInt(BigInt(`0x${self.hex}`));
const describe = ({ hex }: Uuid) => hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

function digitsOf(hex: Optional, bytes: Optional, int: Optional): string {
  if ([hex, bytes, int].filter((given) => !isAbsent(given)).length !== 1) {
    throw typeError("one of the hex, bytes, bytes_le, fields, or int arguments must be given");
  }
  if (!isAbsent(hex))
    return toText(hex)
      .replace(/urn:|uuid:|^[{}]+|[{}]{1,2}$|-/g, "")
      .toLowerCase();
  return isAbsent(bytes)
    ? toInt(int ?? 0)
        .toString(16)
        .padStart(32, "0")
    : toBuffer(toBytes(bytes)).toString("hex");
}

defineConstructor(
  uuidType,
  "UUID(hex?, bytes?, *, int?, version?)",
  (cls, hex, bytes, int, version) => {
    const digits = digitsOf(hex, bytes, int);
    if (!/^[\da-f]{32}$/.test(digits)) throw valueError("badly formed hexadecimal UUID string");
    if (isAbsent(version)) return new Uuid(digits, undefined, cls);
    if (toIndex(version) < 1 || toIndex(version) > 5) throw valueError("illegal version number");
    return new Uuid(digits, toIndex(version), cls);
  },
);
defineGetters(uuidType, {
  hex: (self) => self.hex,
  int: integerOf,
  bytes: (self) => new PyBytes(Buffer.from(self.hex, "hex").toString("latin1")),
  urn: (self) => `urn:uuid:${describe(self)}`,
  version: ({ hex }) =>
    /[89ab]/.test(hex.charAt(16)) ? Number.parseInt(hex.charAt(12), 16) : null,
});
defineOrdering(uuidType, (self, other) =>
  other instanceof Uuid ? compareText(self.hex, other.hex) : undefined,
);
defineMethods(uuidType, {
  "__int__()": integerOf,
  "__hash__()": (self) => hashOf(integerOf(self)),
  "__str__()": describe,
  "__repr__()": (self) => `${self.type.name}('${describe(self)}')`,
});
refuseMembers(
  uuidType,
  `variant fields bytes_le node is_safe time time_low time_mid time_hi_version
clock_seq clock_seq_low clock_seq_hi_variant`,
);
defineDataHooks(uuidType, {
  toJson: describe,
  keep: { save: (self) => [self.hex], restore: (parts) => call(uuidType, parts) },
});

const named = (algorithm: string, version: number) => (namespace: Value, name: Value) => {
  if (!(namespace instanceof Uuid)) throw typeError("namespace must be a UUID");
  const hash = createHash(algorithm)
    .update(namespace.hex, "hex")
    .update(encode(toText(name)), "latin1");
  return new Uuid(hash.digest("hex"), version);
};

/** RFC 4122, appendix C. */
const wellKnown = (digit: number) => new Uuid(`6ba7b81${digit}9dad11d180b400c04fd430c8`);

export const uuid: Members = {
  NAMESPACE_DNS: wellKnown(0),
  NAMESPACE_URL: wellKnown(1),
  NAMESPACE_OID: wellKnown(2),
  NAMESPACE_X500: wellKnown(4),
  ...byName(uuidType),
  ...nativeFunctions({
    "uuid3(namespace, name)": named("md5", 3),
    "uuid4()": () => new Uuid(randomBytes(16).toString("hex"), 4),
    "uuid5(namespace, name)": named("sha1", 5),
  }),
};
