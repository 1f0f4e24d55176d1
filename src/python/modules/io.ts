import {
  defineConstructor,
  defineGetters,
  defineMethods,
  exceptions,
  iterate,
  iteratorType,
  PyIterator,
  PyList,
  pyError,
  refuseMembers,
  repr,
  reserveBytes,
  strValue,
  toIndex,
  typeError,
  typeName,
  type Value,
  valueError,
} from "../runtime/index.ts";
import { codePointIndex, codePointLength, unitOffset } from "../text/code-points.ts";
import { byName, isAbsent, type Members, type Optional } from "./declare.ts";

const stringIoType = iteratorType<StringIo>("_io.StringIO");
stringIoType.instancesHaveAttributes = true;

class StringIo extends PyIterator {
  text = "";
  /** A UTF-16 offset, which may lie beyond the end. */
  at = 0;
  closed = false;
  newline: string | null = "\n";

  next(): Optional {
    return this.readLine(Infinity) || undefined;
  }

  open(): this {
    if (this.closed) throw valueError("I/O operation on closed file");
    return this;
  }

  /** Reads at most `size` code points, and not past the offset `end`. */
  read(size: number, end = Infinity): string {
    const rest = this.open().text.slice(this.at, Math.min(end, this.at + 2 * size));
    const taken = size === Infinity ? rest : rest.slice(0, unitOffset(rest, size));
    this.at += taken.length;
    return taken;
  }

  readLine(size: number): string {
    const ending = this.newline === "" ? /\r\n?|\n/g : new RegExp(this.newline ?? "\n", "g");
    ending.lastIndex = this.at;
    return this.read(size, ending.test(this.text) ? ending.lastIndex : Infinity);
  }

  write(value: Value): number {
    const given = strValue(value);
    if (given === undefined) throw typeError(`string argument expected, got '${typeName(value)}'`);
    const added =
      this.newline === null
        ? given.replace(/\r\n?/g, "\n")
        : given.replaceAll("\n", this.newline || "\n");
    reserveBytes(2 * (this.open().at + added.length));
    const after = this.text.slice(this.at);
    const before =
      this.at === this.text.length ? this.text : this.text.slice(0, this.at).padEnd(this.at, "\0");
    this.text = before + added + after.slice(unitOffset(after, codePointLength(added)));
    this.at += added.length;
    return codePointLength(given);
  }

  get position(): number {
    const inside = Math.min(this.at, this.open().text.length);
    return codePointIndex(this.text, inside) + this.at - inside;
  }
}

const sizeOf = (size: Optional) => (isAbsent(size) || toIndex(size) < 0 ? Infinity : toIndex(size));

function close(self: StringIo): void {
  self.closed = true;
}

defineConstructor(stringIoType, "StringIO(*args, **kwargs)", (cls) => new StringIo(cls));
defineGetters(stringIoType, { closed: (self) => self.closed });
defineMethods(stringIoType, {
  "__init__(initial_value?, newline?)": (self, initial, newline = "\n") => {
    if (newline !== null && !(typeof newline === "string" && /^\r?\n?$/.test(newline)))
      throw valueError(`illegal newline value: ${repr(newline)}`);
    Object.assign(self, { newline, text: "", at: 0 });
    self.write(initial ?? "");
    self.at = 0;
  },
  "getvalue()": (self) => self.open().text,
  "read(size?, /)": (self, size) => self.read(sizeOf(size)),
  "readline(size?, /)": (self, size) => self.readLine(sizeOf(size)),
  "readlines()": (self) => new PyList([...self]),
  "write(s, /)": (self, text) => self.write(text),
  "writelines(lines, /)": (self, lines) => {
    for (const line of iterate(lines)) self.write(line);
  },
  "tell()": (self) => self.position,
  "seek(pos, whence?, /)": (self, pos, whence = 0) => {
    const index = toIndex(pos);
    if (whence !== 0 && index !== 0)
      throw pyError(exceptions.OSError, "Can't do nonzero cur-relative seeks");
    if (index < 0) throw valueError(`Negative seek position ${index}`);
    if (whence === 2) self.at = self.text.length;
    if (whence === 0)
      self.at = unitOffset(self.text, index) + Math.max(index - codePointLength(self.text), 0);
    return self.position;
  },
  "truncate(size?, /)": (self, size) => {
    const kept = isAbsent(size) ? self.position : toIndex(size);
    if (kept < 0) throw valueError(`Negative size value ${kept}`);
    self.text = self.open().text.slice(0, unitOffset(self.text, kept));
    return kept;
  },
  "flush()": () => null,
  "readable()": () => true,
  "writable()": () => true,
  "seekable()": () => true,
  "isatty()": () => false,
  "close()": close,
  "__enter__()": (self) => self.open(),
  "__exit__(*exception)": close,
});
refuseMembers(stringIoType, "newlines fileno encoding errors detach line_buffering");

export const io: Members = { SEEK_SET: 0, SEEK_CUR: 1, SEEK_END: 2, ...byName(stringIoType) };
