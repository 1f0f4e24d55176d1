/** Values as they cross to and from the host. */

import {
  dataHooks,
  getAttribute,
  nested,
  PyBoxed,
  PyDict,
  PyFloat,
  PyIterator,
  PyList,
  PyObject,
  PyRecord,
  PySet,
  PyTuple,
  repr,
  reserveBytes,
  str,
  toArray,
  typeError,
  type Value,
  valueError,
} from "../runtime/index.ts";

import { floatRepr } from "../text/float-digits.ts";
import { DictView } from "../types/dict-views.ts";
import { PyRange } from "../types/range.ts";

/** Converts what `JSON.parse` made, reusing its objects. */
export function fromJson(parsed: unknown): Value {
  if (typeof parsed === "number")
    return Number.isSafeInteger(parsed) ? parsed + 0 : new PyFloat(parsed);
  if (typeof parsed !== "object" || parsed === null) return parsed as Value;
  if (Array.isArray(parsed)) return new PyList(parsed.map(fromJson));
  const fields = parsed as Record<string, Value>;
  for (const key in fields) {
    const field = fields[key];
    if (typeof field !== "string") fields[key] = fromJson(field);
  }
  return new PyRecord(fields);
}

function simplified(value: PyObject): Value | undefined {
  for (const type of value.type.mro) {
    const toJson = dataHooks.get(type)?.toJson;
    if (toJson !== undefined) return toJson(value);
  }
  return undefined;
}

function isCollection(value: PyObject): boolean {
  if (value instanceof PyList || value instanceof PyTuple || value instanceof PySet) return true;
  return value instanceof DictView || value instanceof PyRange;
}

/** The fields of a dataclass, by the names that it annotated. */
function dataclassFields(value: PyObject): PyDict | undefined {
  const fields = value.type.lookup("__dataclass_fields__");
  if (!(fields instanceof PyDict)) return undefined;
  return PyDict.from(
    [...fields.entries.keys()].map((name) => [name, getAttribute(value, str(name))]),
  );
}

class JsonWriter {
  private readonly open = new Set<PyObject>();
  private readonly foreign: (value: PyObject) => string;
  private written = 0;

  /** `foreign` gives the text that stands for a value with no JSON form, or throws. */
  constructor(foreign: (value: PyObject) => string) {
    this.foreign = foreign;
  }

  write(value: Value): string {
    if (value instanceof PyObject) return this.writeObject(value);
    const text = typeof value === "string" ? JSON.stringify(value) : String(value);
    this.count(text.length + 1);
    return text;
  }

  /** Shared references can make a small value's text enormous. */
  private count(length: number): void {
    this.written += length;
    reserveBytes(this.written);
  }

  private writeObject(value: PyObject): string {
    this.count(3);
    if (value instanceof PyFloat && Number.isFinite(value.value)) return floatRepr(value.value);
    if (this.open.has(value)) throw valueError("Circular reference detected");
    this.open.add(value);
    const text = nested(() => this.writeContents(value));
    this.open.delete(value);
    return text;
  }

  private writeContents(value: PyObject): string {
    if (value instanceof PyDict) {
      const members = [];
      for (const [key, item] of value.entries)
        members.push(`${this.writeKey(key)}:${this.write(item)}`);
      return `{${members.join(",")}}`;
    }
    if (isCollection(value))
      return `[${toArray(value)
        .map((item) => this.write(item))
        .join(",")}]`;
    if (value instanceof PyBoxed) return this.write(value.value);
    const standIn = simplified(value);
    return this.write(
      standIn === undefined ? (dataclassFields(value) ?? this.foreign(value)) : standIn,
    );
  }

  private writeKey(key: Value): string {
    const text = this.write(key);
    if (text.startsWith('"')) return text;
    return JSON.stringify(/^[[{]/.test(text) ? this.foreign(key as PyObject) : text);
  }
}

/** A program's answer. What JSON cannot hold, NaN included, is shown as its `repr`. */
export function answerJson(value: Value): string {
  return new JsonWriter(repr).write(value);
}

/** A call's arguments, which must all be data. */
export function argumentsJson(callee: string, args: PyDict): string {
  const writer = new JsonWriter((value) => {
    const what = value instanceof PyFloat ? repr(value) : `a value of type '${value.type.name}'`;
    const error = typeError(`${callee}() cannot take ${what}`);
    throw error.withHint(value instanceof PyIterator ? "Wrap it in list(...)." : undefined);
  });
  return writer.write(args);
}
