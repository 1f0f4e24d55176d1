import {
  call,
  callMethod,
  contains,
  defineConstructor,
  defineGetters,
  defineMethods,
  defineSetters,
  getAttribute,
  isIterable,
  iterate,
  iteratorType,
  nativeFunctions,
  nativeType,
  PyDict,
  PyIterator,
  PyList,
  PyObject,
  type PyType,
  refuseMembers,
  repr,
  str,
  strValue,
  toArray,
  typeName,
  typeOf,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { byName, type Members, type Optional } from "../declare.ts";
import { DIALECTS, dialectType, resolveDialect } from "./dialects.ts";
import {
  csvError,
  type Dialect,
  errorType,
  formatRecord,
  QUOTING,
  RecordParser,
} from "./records.ts";

const readerType = iteratorType<Reader>("_csv.reader");
const dictReaderType = iteratorType<DictReader>("csv.DictReader");
const writerType = nativeType<Writer>("_csv.writer");
const dictWriterType = nativeType<DictWriter>("csv.DictWriter");

class Reader extends PyIterator {
  lineNumber = 0;
  readonly #lines: PyIterator;
  readonly #dialect: Dialect;

  constructor(type: PyType, lines: Value, dialect: Dialect) {
    super(type);
    this.#lines = iterate(lines);
    this.#dialect = dialect;
  }

  next(): Optional {
    return this.nextRow();
  }

  nextRow(): PyList | undefined {
    const parser = new RecordParser(this.#dialect);
    return this.#gather(parser) ? new PyList(parser.fields) : undefined;
  }

  #gather(parser: RecordParser): boolean {
    for (const line of this.#lines) {
      const text = strValue(line);
      if (text === undefined)
        throw csvError(
          `iterator should return strings, not ${typeName(line)} (the file should be opened in text mode)`,
        );
      this.lineNumber++;
      if (parser.feed(text)) return true;
    }
    return parser.finish();
  }
}

class DictReader extends Reader {
  names: Value = null;
  restKey: Value = null;
  restValue: Value = null;

  header(): Value {
    this.names ??= this.nextRow() ?? null;
    return this.names;
  }

  override next(): Optional {
    const header = this.header();
    let row = this.nextRow()?.items;
    while (row?.length === 0) row = this.nextRow()?.items;
    if (!row) return undefined;
    const names = toArray(header);
    const record = PyDict.from(names.map((name, at) => [name, row[at] ?? this.restValue]));
    if (row.length > names.length) record.set(this.restKey, new PyList(row.slice(names.length)));
    return record;
  }
}

defineGetters(readerType, { line_num: (self) => self.lineNumber });
defineConstructor(
  dictReaderType,
  "DictReader(f, fieldnames?, restkey?, restval?, dialect?, **kwds)",
  (cls, lines, names = null, restKey = null, restValue = null, dialect, settings) =>
    Object.assign(new DictReader(cls, lines, resolveDialect(dialect, settings)), {
      names,
      restKey,
      restValue,
    }),
);
defineGetters(dictReaderType, {
  line_num: (self) => self.lineNumber,
  fieldnames: (self) => self.header(),
});
defineSetters(dictReaderType, {
  fieldnames: (self, names) => {
    self.names = names;
  },
});

class Writer extends PyObject {
  readonly #write: Value;
  readonly #dialect: Dialect;

  constructor(type: PyType, file: Value, dialect: Dialect) {
    super(type);
    this.#write = getAttribute(file, "write");
    this.#dialect = dialect;
  }

  cellsOf(row: Value): Value[] {
    if (!isIterable(row)) throw csvError(`iterable expected, not ${typeName(row)}`);
    return toArray(row);
  }

  writeCells(cells: Value[]): Value {
    const fields = cells.map((cell) => ({
      text: strValue(cell) ?? str(cell ?? ""),
      bare: typeOf(cell).lookup("__float__") !== undefined,
    }));
    return call(this.#write, [formatRecord(fields, this.#dialect)]);
  }
}

class DictWriter extends Writer {
  names: Value = null;
  restValue: Value = "";
  ignoresExtras = false;

  override cellsOf(row: Value): Value[] {
    const extras = toArray(callMethod(row, "keys", [])).filter(
      (key) => !this.ignoresExtras && !contains(this.names, key),
    );
    if (extras.length > 0)
      throw valueError(`dict contains fields not in fieldnames: ${extras.map(repr).join(", ")}`);
    return toArray(this.names).map((name) => callMethod(row, "get", [name, this.restValue]));
  }
}

for (const type of [writerType, dictWriterType as PyType<Writer>]) {
  defineMethods(type, {
    "writerow(row, /)": (self, row) => self.writeCells(self.cellsOf(row)),
    "writerows(rows, /)": (self, rows) => {
      for (const row of iterate(rows)) self.writeCells(self.cellsOf(row));
    },
  });
}

defineConstructor(
  dictWriterType,
  "DictWriter(f, fieldnames, restval?, extrasaction?, dialect?, **kwds)",
  (cls, file, names, restValue = "", action = "raise", dialect, settings) => {
    if (action !== "raise" && action !== "ignore")
      throw valueError(`extrasaction (${str(action)}) must be 'raise' or 'ignore'`);
    const writer = new DictWriter(cls, file, resolveDialect(dialect, settings));
    return Object.assign(writer, { names, restValue, ignoresExtras: action === "ignore" });
  },
);
defineGetters(dictWriterType, { fieldnames: (self) => self.names });
defineMethods(dictWriterType, { "writeheader()": (self) => self.writeCells(toArray(self.names)) });
for (const type of [readerType, dictReaderType, writerType]) refuseMembers(type, "dialect");

export const csv: Members = {
  ...QUOTING,
  ...byName(errorType, dialectType, dictReaderType, dictWriterType, ...DIALECTS.values()),
  ...nativeFunctions({
    "reader(csvfile, /, dialect?, **fmtparams)": (lines, dialect, settings) =>
      new Reader(readerType, lines, resolveDialect(dialect, settings)),
    "writer(csvfile, /, dialect?, **fmtparams)": (file, dialect, settings) =>
      new Writer(writerType, file, resolveDialect(dialect, settings)),
  }),
};
