/** `__format__` of `str`, `int` and `float`. */
import {
  floatType,
  type Implementation,
  intType,
  NativeMethod,
  objectType,
  type PyType,
  Signature,
  str,
  strType,
  toFloat,
  toInt,
  toText,
  type Value,
} from "../runtime/index.ts";
import { formatFloat, formatInteger, isFloatType } from "./format-number.ts";
import { type FormatSpec, formatText, parseSpec } from "./format-spec.ts";

/** The method gets the instance still boxed, since an empty spec means the subclass's own `str`. */
function defineFormat(type: PyType, render: (self: Value, spec: FormatSpec) => string): void {
  const body = (self: Value, specValue: Value) => {
    const spec = toText(specValue, "__format__() argument");
    return spec === "" ? str(self) : render(self, parseSpec(spec, type.name));
  };
  const method = new NativeMethod(
    objectType,
    new Signature("__format__(format_spec, /)"),
    body as Implementation,
  );
  type.members.set("__format__", method);
}

defineFormat(strType, (self, spec) => formatText(toText(self), spec));
defineFormat(floatType, (self, spec) => formatFloat(toFloat(self), spec));
defineFormat(intType, (self, spec) =>
  isFloatType(spec.type) ? formatFloat(toFloat(self), spec) : formatInteger(toInt(self), spec),
);
