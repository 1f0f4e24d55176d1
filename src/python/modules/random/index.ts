/** `random` and `secrets`. */
import { randomBytes } from "node:crypto";
import {
  callMethod,
  nativeFunction,
  nativeFunctions,
  PyBytes,
  perRun,
  reserveBytes,
  toIndex,
  valueError,
} from "../../runtime/index.ts";
import { byName, keywordsOf, type Members, type Optional } from "../declare.ts";
import { METHOD_NAMES, RandomSource, randomType, systemRandomType } from "./generator.ts";

const shared = perRun(() => new RandomSource(randomType));
const secure = () => new RandomSource(systemRandomType);

const forward = (source: () => RandomSource, name: string) =>
  nativeFunction(`${name}(*args, **kwargs)` as "name(*args, **kwargs)", (args, keywords) =>
    callMethod(source(), name, args, keywordsOf(keywords)),
  );

export const random: Members = {
  ...byName(randomType, systemRandomType),
  ...Object.fromEntries(METHOD_NAMES.map((name) => [name, forward(shared, name)])),
};

function token(size: Optional): Buffer {
  const count = toIndex(size ?? 32);
  if (count < 0) throw valueError("negative argument not allowed");
  reserveBytes(4 * count);
  return randomBytes(count);
}

export const secrets: Members = {
  ...byName(systemRandomType),
  choice: forward(secure, "choice"),
  randbelow: forward(secure, "randrange"),
  randbits: forward(secure, "getrandbits"),
  ...nativeFunctions({
    "token_bytes(nbytes?)": (size) => new PyBytes(token(size).toString("latin1")),
    "token_hex(nbytes?)": (size) => token(size).toString("hex"),
    "token_urlsafe(nbytes?)": (size) => token(size).toString("base64url"),
  }),
};
