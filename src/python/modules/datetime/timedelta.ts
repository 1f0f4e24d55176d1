import {
  defineConstructor,
  defineDataHooks,
  defineGetters,
  defineMethods,
  defineOrdering,
  hashOf,
  intValue,
  NotImplemented,
  nativeType,
  normalizeInt,
  overflowError,
  PyFloat,
  PyObject,
  PyTuple,
  type PyType,
  toInt,
  typeError,
  typeName,
  type Value,
  zeroDivisionError,
} from "../../runtime/index.ts";
import {
  abs,
  add,
  divide,
  floatToRatio,
  floor,
  multiply,
  nearest,
  type Ratio,
  ratioToFloat,
} from "../../types/ratio.ts";
import { callText, float, type Optional, reprName } from "../declare.ts";
import { clockAt, clockText } from "./iso-format.ts";

export const timedeltaType = nativeType<TimeDelta>("datetime.timedelta");

export const SECOND = 1_000_000n;
export const DAY = 86_400n * SECOND;
const MAX_DAYS = 999_999_999n;
/** In the constructor's order: days, seconds, microseconds, milliseconds, minutes, hours, weeks. */
const UNITS = [DAY, SECOND, 1n, 1000n, 60n * SECOND, 3600n * SECOND, 7n * DAY];

export class TimeDelta extends PyObject {
  readonly microseconds: bigint;
  readonly days: number;
  /** The microseconds beyond the whole days; never negative. */
  readonly withinDay: number;

  constructor(microseconds: bigint, type: PyType = timedeltaType) {
    super(type);
    const days = floor([microseconds, DAY]);
    if (abs(days) > MAX_DAYS)
      throw overflowError(`days=${days}; must have magnitude <= ${MAX_DAYS}`);
    this.microseconds = microseconds;
    this.days = Number(days);
    this.withinDay = Number(microseconds - days * DAY);
  }
}

/** The exact value of an `int` or a `float`. */
function plainRatio(value: Value): Ratio | undefined {
  if (value instanceof PyFloat) return floatToRatio(value.value);
  const int = intValue(value);
  return int === undefined ? undefined : [BigInt(int), 1n];
}

function amountOf(value: Optional, unit: bigint): Ratio {
  const amount = plainRatio(value === undefined ? 0 : value);
  if (!amount)
    throw typeError(`unsupported type for timedelta component: ${typeName(value ?? null)}`);
  return [amount[0] * unit, amount[1]];
}

defineConstructor(
  timedeltaType,
  "timedelta(days?, seconds?, microseconds?, milliseconds?, minutes?, hours?, weeks?)",
  (cls, ...amounts) =>
    new TimeDelta(nearest(UNITS.map((unit, at) => amountOf(amounts[at], unit)).reduce(add)), cls),
);

const parts = {
  days: (self: TimeDelta) => self.days,
  seconds: (self: TimeDelta) => Math.floor(self.withinDay / 1e6),
  microseconds: (self: TimeDelta) => self.withinDay % 1e6,
};

function quotient(self: TimeDelta, divisor: Ratio): Ratio {
  if (divisor[0] === 0n) throw zeroDivisionError("integer division or modulo by zero");
  return divide([self.microseconds, 1n], divisor);
}

const wholeTimes = (self: TimeDelta, other: TimeDelta) =>
  floor(quotient(self, [other.microseconds, 1n]));
const remainder = (self: TimeDelta, other: TimeDelta) =>
  new TimeDelta(self.microseconds - wholeTimes(self, other) * other.microseconds);
const withDelta =
  (apply: (self: TimeDelta, other: TimeDelta) => Value) => (self: TimeDelta, other: Value) =>
    other instanceof TimeDelta ? apply(self, other) : NotImplemented;

function scale(self: TimeDelta, other: Value): Value {
  const factor = plainRatio(other);
  return factor
    ? new TimeDelta(nearest(multiply([self.microseconds, 1n], factor)))
    : NotImplemented;
}

function describe({ days, withinDay }: TimeDelta): string {
  const clock = clockText(clockAt(withinDay)).replace(/^0/, "");
  return days === 0 ? clock : `${days} day${Math.abs(days) === 1 ? "" : "s"}, ${clock}`;
}

defineGetters(timedeltaType, parts);
defineOrdering(timedeltaType, (self, other) =>
  other instanceof TimeDelta ? Number(self.microseconds - other.microseconds) : undefined,
);
defineMethods(timedeltaType, {
  "total_seconds()": (self) => float(ratioToFloat([self.microseconds, SECOND])),
  "__add__(other, /)": withDelta(
    (self, other) => new TimeDelta(self.microseconds + other.microseconds),
  ),
  "__sub__(other, /)": withDelta(
    (self, other) => new TimeDelta(self.microseconds - other.microseconds),
  ),
  "__mod__(other, /)": withDelta(remainder),
  "__divmod__(other, /)": withDelta(
    (self, other) => new PyTuple([normalizeInt(wholeTimes(self, other)), remainder(self, other)]),
  ),
  "__mul__(other, /)": scale,
  "__rmul__(other, /)": scale,
  "__truediv__(other, /)": (self, other) => {
    if (other instanceof TimeDelta)
      return float(ratioToFloat(quotient(self, [other.microseconds, 1n])));
    const divisor = plainRatio(other);
    return divisor ? new TimeDelta(nearest(quotient(self, divisor))) : NotImplemented;
  },
  "__floordiv__(other, /)": (self, other) => {
    if (other instanceof TimeDelta) return normalizeInt(wholeTimes(self, other));
    const divisor = intValue(other);
    return divisor === undefined
      ? NotImplemented
      : new TimeDelta(floor(quotient(self, [BigInt(divisor), 1n])));
  },
  "__neg__()": (self) => new TimeDelta(-self.microseconds),
  "__pos__()": (self) => self,
  "__abs__()": (self) => new TimeDelta(abs(self.microseconds)),
  "__bool__()": (self) => self.microseconds !== 0n,
  "__hash__()": (self) => hashOf(normalizeInt(self.microseconds)),
  "__str__()": describe,
  "__repr__()": (self) => {
    const shown = Object.entries(parts)
      .map(([name, read]) => [name, read(self)] as const)
      .filter(([, amount]) => amount !== 0);
    return callText(reprName(self.type), shown.length === 0 ? [0] : [], shown);
  },
});

timedeltaType.members
  .set("min", new TimeDelta(-MAX_DAYS * DAY))
  .set("max", new TimeDelta((MAX_DAYS + 1n) * DAY - 1n))
  .set("resolution", new TimeDelta(1n));

defineDataHooks(timedeltaType, {
  toJson: describe,
  keep: {
    save: (self) => [normalizeInt(self.microseconds)],
    restore: ([total = 0]) => new TimeDelta(BigInt(toInt(total))),
  },
});
