import { createHash, type Hash } from "node:crypto";
import {
  defineGetters,
  defineMethods,
  nativeFunction,
  nativeType,
  PyBytes,
  PyObject,
  refuseMembers,
  toText,
  typeError,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { toBytes } from "../text/bytes-methods.ts";
import type { Members, Optional } from "./declare.ts";

const ALGORITHMS = ["md5", "sha1", "sha224", "sha256", "sha384", "sha512", "sha3_256", "sha3_512"];
const hashType = nativeType<PyHash>("_hashlib.HASH");

class PyHash extends PyObject {
  readonly name: string;
  readonly state: Hash;

  constructor(name: string, state: Hash) {
    super(hashType);
    this.name = name;
    this.state = state;
  }
}

function update(self: PyHash, data: Value): void {
  if (typeof data === "string") throw typeError("Strings must be encoded before hashing");
  self.state.update(toBytes(data), "latin1");
}

function start(name: string, data: Optional): PyHash {
  if (!ALGORITHMS.includes(name)) throw unsupported(`the hash '${name}'`);
  const hash = new PyHash(name, createHash(name.replace("_", "-")));
  if (data !== undefined) update(hash, data);
  return hash;
}

defineGetters(hashType, {
  name: (self) => self.name,
  digest_size: (self) => self.state.copy().digest().length,
});
refuseMembers(hashType, "block_size __copy__ __deepcopy__");
defineMethods(hashType, {
  "update(data, /)": update,
  "copy()": (self) => new PyHash(self.name, self.state.copy()),
  "digest()": (self) => new PyBytes(self.state.copy().digest("binary")),
  "hexdigest()": (self) => self.state.copy().digest("hex"),
});

const starter = (name: string) =>
  nativeFunction(
    `${name}(string?, *, usedforsecurity?)` as "name(string?, *, usedforsecurity?)",
    (data) => start(name, data),
  );

export const hashlib: Members = {
  ...Object.fromEntries(ALGORITHMS.map((name) => [name, starter(name)])),
  new: nativeFunction("new(name, data?)", (name, data) => start(toText(name).toLowerCase(), data)),
};
