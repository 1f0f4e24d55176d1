import { floatType, intType, type PyType } from "../runtime/index.ts";
import { complexType } from "../types/complex.ts";
import { abstractClass } from "./collections/abc.ts";
import { decimalType } from "./decimal/index.ts";
import { byName, type Members } from "./declare.ts";
import { fractionType } from "./fractions.ts";

/** Each level of the tower takes in one more type than the last. */
const TOWER: [string, PyType][] = [
  ["Integral", intType],
  ["Rational", fractionType],
  ["Real", floatType],
  ["Complex", complexType],
  ["Number", decimalType],
];

const includes = (level: number) => (type: PyType) =>
  TOWER.slice(0, level + 1).some(([, member]) => type.isSubtypeOf(member));

export const numbers: Members = byName(
  ...TOWER.map(([name], level) => abstractClass(`numbers.${name}`, includes(level), "")),
);
