import {
  binary,
  call,
  exceptions,
  floatType,
  intType,
  lessThan,
  nativeFunctions,
  nativeType,
  normalizeInt,
  PyFloat,
  PyList,
  type PyType,
  pyError,
  repr,
  reserveItems,
  sortValues,
  toArray,
  toFloat,
  toIndex,
  typeError,
  typeName,
  typeOf,
  unsupported,
  type Value,
  valueError,
} from "../runtime/index.ts";
import {
  add,
  divide,
  multiply,
  type Ratio,
  ratioToFloat,
  rootToFloat,
  subtract,
} from "../types/ratio.ts";
import { countItems } from "./collections/counter.ts";
import { decimalType } from "./decimal/index.ts";
import { byName, float, isAbsent, type Members, type Optional } from "./declare.ts";
import { exactValue } from "./fractions.ts";
import { exp, log } from "./math/elementary.ts";
import { preciseSum } from "./math/index.ts";

const errorType = nativeType("statistics.StatisticsError", exceptions.ValueError);

function atLeast(count: number, data: Value, complaint: string): Value[] {
  const items = toArray(data);
  if (items.length < count) throw pyError(errorType, complaint);
  return items;
}

function exactly(value: Value): Ratio {
  if (value instanceof PyFloat && !Number.isFinite(value.value))
    throw unsupported("exact statistics of inf or nan");
  const ratio = exactValue(value);
  if (!ratio) throw typeError(`can't convert type '${typeName(value)}' to numerator/denominator`);
  return ratio;
}

/** The kind of number that a result takes from its data. */
function kindOf(items: Value[]): PyType {
  const kinds = new Set(items.map(typeOf).filter((type) => !type.isSubtypeOf(intType)));
  if (kinds.size > 1 && kinds.has(decimalType))
    throw typeError("don't know how to coerce Decimal and other numbers");
  return kinds.has(floatType) ? floatType : ([...kinds][0] ?? intType);
}

function asKind(ratio: Ratio, kind: PyType): Value {
  if (kind === floatType || (kind === intType && ratio[1] !== 1n))
    return float(ratioToFloat(ratio));
  const numerator = normalizeInt(ratio[0]);
  return kind === intType
    ? numerator
    : binary("/", call(kind, [numerator]), normalizeInt(ratio[1]));
}

const average = (ratios: Ratio[], count = ratios.length) =>
  divide(ratios.reduce(add), [BigInt(count), 1n]);

/** `lost` is 1 for a sample and 0 for a whole population. */
const spread = (name: string, lost: 0 | 1, isRoot: boolean) => (data: Value, center: Optional) => {
  const items = atLeast(
    lost + 1,
    data,
    `${name} requires at least ${lost ? "two data points" : "one data point"}`,
  );
  const mean = average(items.map(exactly));
  const squareOf = (item: Value) => {
    if (isAbsent(center))
      return multiply(subtract(exactly(item), mean), subtract(exactly(item), mean));
    return exactly(binary("*", binary("-", item, center), binary("-", item, center)));
  };
  const variance = average(items.map(squareOf), items.length - lost);
  const kind = kindOf(isAbsent(center) ? items : [...items, center]);
  if (isRoot && kind === decimalType)
    throw unsupported(`${name} of Decimal values`, "Convert them to float.");
  return isRoot ? float(rootToFloat(variance)) : asKind(variance, kind);
};

function middlePair(data: Value): Value[] {
  const items = sortValues(atLeast(1, data, "no median for empty data"));
  return items.slice((items.length - 1) >> 1, (items.length >> 1) + 1);
}

function modes(data: Value): Value[] {
  const counts = [...countItems(new PyList(toArray(data))).entries];
  const most = counts.reduce((highest, [, count]) => Math.max(highest, Number(count)), 0);
  return counts.filter(([, count]) => count === most).map(([item]) => item);
}

function quantiles(data: Value, parts: number, method: Value): Value[] {
  if (parts < 1) throw pyError(errorType, "n must be at least 1");
  const items = sortValues(atLeast(2, data, "must have at least two data points"));
  if (method !== "exclusive" && method !== "inclusive")
    throw valueError(`Unknown method: ${repr(method)}`);
  reserveItems(parts);
  return Array.from({ length: parts - 1 }, (_, at) => {
    const position =
      method === "inclusive"
        ? (at + 1) * (items.length - 1)
        : (at + 1) * (items.length + 1) - parts;
    const below = Math.max(0, Math.min(Math.floor(position / parts), items.length - 2));
    const weight = position - below * parts;
    const blend = binary(
      "+",
      binary("*", items[below] ?? null, parts - weight),
      binary("*", items[below + 1] ?? null, weight),
    );
    return binary("/", blend, parts);
  });
}

const floatMean = (values: number[]) => preciseSum(values) / values.length;
const dot = (xs: number[], ys: number[]) => preciseSum(xs.map((x, at) => x * (ys[at] ?? 0)));

function centered(name: string, x: Value, y: Value): [number[], number[]] {
  const center = (data: Value) => {
    const values = atLeast(2, data, `${name} requires at least two data points`).map(toFloat);
    const mean = floatMean(values);
    return values.map((value) => value - mean);
  };
  const [xs, ys] = [center(x), center(y)];
  if (xs.length !== ys.length)
    throw pyError(errorType, `${name} requires that both inputs have same number of data points`);
  return [xs, ys];
}

export const statistics: Members = {
  ...byName(errorType),
  ...nativeFunctions({
    "mean(data)": (data) => {
      const items = atLeast(1, data, "mean requires at least one data point");
      return asKind(average(items.map(exactly)), kindOf(items));
    },
    "fmean(data, weights?)": (data, weights) => {
      const values = atLeast(1, data, "fmean requires at least one data point").map(toFloat);
      if (isAbsent(weights)) return float(floatMean(values));
      const shares = toArray(weights).map(toFloat);
      if (shares.length !== values.length)
        throw pyError(errorType, "data and weights must be the same length");
      if (preciseSum(shares) === 0) throw pyError(errorType, "sum of weights must be non-zero");
      return float(dot(values, shares) / preciseSum(shares));
    },
    "geometric_mean(data)": (data) => {
      const values = toArray(data).map(toFloat);
      if (values.length > 0 && values.every((value) => value > 0))
        return float(exp(floatMean(values.map(log))));
      throw pyError(
        errorType,
        "geometric mean requires a non-empty dataset containing positive numbers",
      );
    },
    "harmonic_mean(data, weights!)": (data) => {
      const items = atLeast(1, data, "harmonic_mean requires at least one data point");
      const unusable = items.find((item) => !lessThan(0, item));
      if (unusable !== undefined && lessThan(unusable, 0))
        throw pyError(errorType, "harmonic mean does not support negative values");
      if (items.length === 1) return items[0];
      if (unusable !== undefined) return 0;
      const reciprocals = items.map((item) => binary("/", 1, item));
      return asKind(divide([1n, 1n], average(reciprocals.map(exactly))), kindOf(reciprocals));
    },
    "median(data)": (data) =>
      middlePair(data).reduce((low, high) => binary("/", binary("+", low, high), 2)),
    "median_low(data)": (data) => middlePair(data)[0],
    "median_high(data)": (data) => middlePair(data).at(-1),
    "mode(data)": (data) => modes(new PyList(atLeast(1, data, "no mode for empty data")))[0],
    "multimode(data)": (data) => new PyList(modes(data)),
    "variance(data, xbar?)": spread("variance", 1, false),
    "pvariance(data, mu?)": spread("pvariance", 0, false),
    "stdev(data, xbar?)": spread("stdev", 1, true),
    "pstdev(data, mu?)": spread("pstdev", 0, true),
    "quantiles(data, *, n?, method?)": (data, parts = 4, method = "exclusive") =>
      new PyList(quantiles(data, toIndex(parts), method)),
    "covariance(x, y, /)": (x, y) => {
      const [xs, ys] = centered("covariance", x, y);
      return float(dot(xs, ys) / (xs.length - 1));
    },
    "correlation(x, y, /)": (x, y) => {
      const [xs, ys] = centered("correlation", x, y);
      const scale = Math.sqrt(dot(xs, xs) * dot(ys, ys));
      if (scale === 0) throw pyError(errorType, "at least one of the inputs is constant");
      return float(dot(xs, ys) / scale);
    },
  }),
};
