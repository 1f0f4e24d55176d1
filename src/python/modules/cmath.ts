import {
  call,
  nativeFunctions,
  PyTuple,
  toFloat,
  typeError,
  type Value,
} from "../runtime/index.ts";
import { isNegative } from "../text/float-digits.ts";
import { complexType, type PyComplex } from "../types/complex.ts";
import { float, type Members } from "./declare.ts";
import { atan2, cos, exp, sin } from "./math/elementary.ts";
import { math, norm } from "./math/index.ts";

function toComplex(value: Value): PyComplex {
  if (typeof value === "string") throw typeError("must be real number, not str");
  return call(complexType, [value]) as PyComplex;
}

const complex = (real: number, imag: number) => call(complexType, [float(real), float(imag)]);
const rect = (radius: number, angle: number) => complex(radius * cos(angle), radius * sin(angle));
const phase = ({ real, imag }: PyComplex) => float(atan2(imag, real));

function sqrt({ real, imag }: PyComplex): Value {
  const larger = Math.sqrt((Math.abs(real) + norm([real, imag])) / 2);
  const smaller = larger && Math.abs(imag) / (2 * larger);
  const sign = isNegative(imag) ? -1 : 1;
  return real >= 0 ? complex(larger, sign * smaller) : complex(smaller, sign * larger);
}

export const cmath: Members = {
  ...Object.fromEntries(["pi", "tau", "e"].map((name) => [name, math[name] ?? null])),
  ...nativeFunctions({
    "phase(z, /)": (z) => phase(toComplex(z)),
    "polar(z, /)": (z) =>
      new PyTuple([float(norm([toComplex(z).real, toComplex(z).imag])), phase(toComplex(z))]),
    "rect(r, phi, /)": (radius, angle) => rect(toFloat(radius), toFloat(angle)),
    "exp(z, /)": (z) => rect(exp(toComplex(z).real), toComplex(z).imag),
    "isclose(a, b, *, rel_tol?, abs_tol?)": (
      first,
      second,
      relative = float(1e-9),
      absolute = 0,
    ) => {
      const [a, b] = [toComplex(first), toComplex(second)];
      const larger = Math.max(norm([a.real, a.imag]), norm([b.real, b.imag]));
      if (!Number.isFinite(larger)) return a.real === b.real && a.imag === b.imag;
      const allowed = Math.max(toFloat(relative) * larger, toFloat(absolute));
      return norm([a.real - b.real, a.imag - b.imag]) <= allowed;
    },
    "sqrt(z, /)": (z) => sqrt(toComplex(z)),
  }),
};
