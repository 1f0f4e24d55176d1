import {
  call,
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOrdering,
  exceptions,
  hashOf,
  indexError,
  intValue,
  isRaised,
  isTruthy,
  iteratorOver,
  iteratorType,
  MissingAttribute,
  NotImplemented,
  nativeFunctions,
  nativeType,
  normalizeInt,
  PyBytes,
  PyObject,
  PyTuple,
  type PyType,
  pyError,
  refuseMembers,
  repr,
  str,
  toInt,
  typeError,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { byName, type Members } from "../declare.ts";
import { type Family, IPV4, IPV6, liesIn, RANGES, type Range } from "./family.ts";

const addressErrorType = nativeType("ipaddress.AddressValueError", exceptions.ValueError);
const netmaskErrorType = nativeType("ipaddress.NetmaskValueError", exceptions.ValueError);
const generatorType = iteratorType("generator");

/** A network, or an address, which has no prefix. */
class Block extends PyObject {
  readonly family: Family;
  readonly first: bigint;
  readonly prefix: number | undefined;

  constructor(family: Family, first: bigint, prefix?: number) {
    super(TYPES[family.version][prefix === undefined ? "address" : "network"]);
    if (first < 0n || first >> BigInt(family.bits)) {
      throw pyError(
        addressErrorType,
        `${first} is not permitted as an IPv${family.version} address`,
      );
    }
    this.family = family;
    this.first = first;
    this.prefix = prefix;
  }

  get size(): bigint {
    return 1n << BigInt(this.family.bits - (this.prefix ?? this.family.bits));
  }

  get last(): bigint {
    return this.first + this.size - 1n;
  }

  at(offset: bigint): Block {
    return new Block(this.family, this.first + offset);
  }

  text(form: "compressed" | "exploded" = "compressed"): string {
    return this.family[form](this.first) + (this.prefix === undefined ? "" : `/${this.prefix}`);
  }

  covers(other: Block): boolean {
    return this.family === other.family && this.first <= other.first && other.last <= this.last;
  }

  isIn(range: Range): boolean {
    const isMapped =
      range === "private" && this.type === TYPES[6].address && this.first >> 32n === 0xffffn;
    if (isMapped) return new Block(IPV4, BigInt.asUintN(32, this.first)).isIn(range);
    return liesIn(this.family, this.family.ranges[range], this.first, this.last);
  }
}

const typesOf = (version: number) => ({
  address: nativeType<Block>(`ipaddress.IPv${version}Address`),
  network: nativeType<Block>(`ipaddress.IPv${version}Network`),
});
const TYPES = { 4: typesOf(4), 6: typesOf(6) };

function parseAddress(family: Family, value: Value): Block {
  const int = intValue(value);
  if (value instanceof PyBytes || value instanceof PyTuple || /:.*%/.test(str(value)))
    throw unsupported(`the IP address ${repr(value)}`);
  const number = int === undefined ? family.parse(str(value)) : BigInt(int);
  if (number === undefined)
    throw pyError(addressErrorType, `${repr(value)} is not an IPv${family.version} address`);
  return new Block(family, number);
}

function parsePrefix(family: Family, text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= family.bits) return Number(text);
  const mask = family === IPV4 ? (family.parse(text)?.toString(2).padStart(32, "0") ?? "") : "";
  const leading = /^(1*)0*$|^(0*)1*$/.exec(mask);
  if (!mask || !leading) throw pyError(netmaskErrorType, `${repr(text)} is not a valid netmask`);
  return (leading[1] ?? leading[2] ?? "").length;
}

function parseNetwork(family: Family, value: Value, strict: Value = true): Block {
  const [, address, prefix] = /^(.*)\/(.*)$/.exec(str(value)) ?? [];
  const { first } = parseAddress(family, address ?? value);
  const network = new Block(
    family,
    first,
    prefix === undefined ? family.bits : parsePrefix(family, prefix),
  );
  if (first % network.size && isTruthy(strict))
    throw valueError(`${network.text()} has host bits set`);
  return new Block(family, first - (first % network.size), network.prefix);
}

function inEitherFamily(value: Value, noun: string, parse: (family: Family) => Block): Block {
  for (const family of [IPV4, IPV6]) {
    try {
      return parse(family);
    } catch (thrown) {
      if (!isRaised(thrown, addressErrorType) && !isRaised(thrown, netmaskErrorType)) throw thrown;
    }
  }
  throw valueError(`${repr(value)} does not appear to be an IPv4 or IPv6 ${noun}`);
}

function* addresses(network: Block, from: bigint, to: bigint): Generator<Value> {
  for (let offset = from; offset < to; offset++) yield network.at(offset);
}

function sameKind(self: Block, other: Value): Block {
  if (other instanceof Block && other.type === self.type) return other;
  throw typeError(`${self.text()} and ${str(other)} are not of the same version`);
}

function defineCommon(type: PyType<Block>): void {
  for (const range of RANGES)
    defineGetters(type, { [`is_${range}`]: (self: Block) => self.isIn(range) });
  defineGetters(type, {
    version: (self) => self.family.version,
    max_prefixlen: (self) => self.family.bits,
    compressed: (self) => self.text(),
    exploded: (self) => self.text("exploded"),
    is_global: (self) =>
      !self.isIn("private") &&
      !(self.family === IPV4 && liesIn(IPV4, "100.64.0.0/10", self.first, self.last)),
  });
  defineOrdering(type, (self, other) =>
    other instanceof Block && other.type === type
      ? Number(self.first - other.first || other.size - self.size)
      : undefined,
  );
  defineMethods(type, {
    "__hash__()": (self) => hashOf(self.text()),
    "__str__()": (self) => self.text(),
    "__repr__()": (self) => `${type.name}('${self.text()}')`,
  });
  refuseMembers(
    type,
    `is_reserved is_site_local packed ipv4_mapped scope_id sixtofour teredo subnets supernet
    address_exclude compare_networks with_netmask with_hostmask hostmask`,
  );
  defineDataHooks(type, {
    toJson: (self) => self.text(),
    keep: { save: (self) => [self.text()], restore: (parts) => call(type, parts) },
  });
}

for (const family of [IPV4, IPV6]) {
  const { address, network } = TYPES[family.version];
  defineCommon(address);
  defineConstructor(address, "address(address)", (_, value) => parseAddress(family, value));
  defineGetters(address, {
    reverse_pointer: (self) =>
      family === IPV4
        ? `${self.text().split(".").reverse().join(".")}.in-addr.arpa`
        : `${[...self.text("exploded").replaceAll(":", "")].reverse().join(".")}.ip6.arpa`,
  });
  defineMethods(address, {
    "__int__()": (self) => normalizeInt(self.first),
    "__add__(other, /)": (self, other) =>
      intValue(other) === undefined ? NotImplemented : self.at(BigInt(toInt(other))),
    "__sub__(other, /)": (self, other) =>
      intValue(other) === undefined ? NotImplemented : self.at(-BigInt(toInt(other))),
  });
  defineCommon(network);
  defineConstructor(network, "network(address, strict?)", (_, value, strict) =>
    parseNetwork(family, value, strict),
  );
  defineGetters(network, {
    network_address: (self) => self.at(0n),
    broadcast_address: (self) => self.at(self.size - 1n),
    netmask: (self) => new Block(family, BigInt.asUintN(family.bits, -self.size)),
    prefixlen: (self) => self.prefix ?? null,
    with_prefixlen: (self) => self.text(),
    num_addresses: (self) => normalizeInt(self.size),
  });
  defineMethods(network, {
    "__contains__(other, /)": (self, other) => {
      if (!(other instanceof Block)) throw new MissingAttribute(other, "_version");
      return other.type === address && self.covers(other);
    },
    "__iter__()": (self) => iteratorOver(generatorType, addresses(self, 0n, self.size)),
    "__getitem__(n, /)": (self, n) => {
      const offset = BigInt(toInt(n));
      if (offset >= self.size || offset < -self.size) throw indexError("address out of range");
      return self.at((offset + self.size) % self.size);
    },
    "hosts()": (self) => {
      const skipped = self.size > 2n ? 1n : 0n;
      return iteratorOver(
        generatorType,
        addresses(self, skipped, self.size - (family === IPV4 ? skipped : 0n)),
      );
    },
    "overlaps(other)": (self, other) =>
      other instanceof Block && (self.covers(other) || other.covers(self)),
    "subnet_of(other)": (self, other) => sameKind(self, other).covers(self),
    "supernet_of(other)": (self, other) => self.covers(sameKind(self, other)),
  });
}

export const ipaddress: Members = {
  ...byName(addressErrorType, netmaskErrorType, ...Object.values(TYPES).flatMap(Object.values)),
  ...nativeFunctions({
    "ip_address(address)": (value) =>
      inEitherFamily(value, "address", (family) => parseAddress(family, value)),
    "ip_network(address, strict?)": (value, strict) =>
      inEitherFamily(value, "network", (family) => parseNetwork(family, value, strict)),
  }),
};
