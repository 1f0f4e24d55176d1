import {
  call,
  defineConstructor,
  defineMethods,
  isTruthy,
  type Keywords,
  nativeFunctions,
  nativeType,
  PyList,
  PyObject,
  toIndex,
  toText,
  typeError,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { codePointLength } from "../../text/code-points.ts";
import { splitLines, splitWords, trimStart } from "../../text/search.ts";
import { joined } from "../../text/shared-methods.ts";
import { isSpace, LINE_END } from "../../text/whitespace.ts";
import { byName, type Members, type Optional } from "../declare.ts";
import { wrapLines } from "./wrap-lines.ts";

const DEFAULTS = {
  width: 70,
  initial_indent: "",
  subsequent_indent: "",
  expand_tabs: true,
  replace_whitespace: true,
  fix_sentence_endings: false,
  break_long_words: true,
  drop_whitespace: true,
  break_on_hyphens: true,
  tabsize: 8,
  max_lines: null,
  placeholder: " [...]",
};

function settingsOf(width: Optional, keywords: Keywords): Map<string, Value> {
  const unknown = [...keywords.keys()].find((key) => !Object.hasOwn(DEFAULTS, key));
  if (unknown)
    throw typeError(`TextWrapper.__init__() got an unexpected keyword argument '${unknown}'`);
  return new Map<string, Value>([...Object.entries(DEFAULTS), ...keywords]).set(
    "width",
    width ?? DEFAULTS.width,
  );
}

function wrap(text: Value, settings: Keywords | undefined): string[] {
  const get = (key: keyof typeof DEFAULTS) => settings?.get(key) ?? null;
  const options = {
    width: toIndex(get("width")),
    initialIndent: toText(get("initial_indent")),
    subsequentIndent: toText(get("subsequent_indent")),
    expandTabs: isTruthy(get("expand_tabs")),
    tabSize: toIndex(get("tabsize")),
    replaceWhitespace: isTruthy(get("replace_whitespace")),
    fixSentenceEndings: isTruthy(get("fix_sentence_endings")),
    breakLongWords: isTruthy(get("break_long_words")),
    dropWhitespace: isTruthy(get("drop_whitespace")),
    breakOnHyphens: isTruthy(get("break_on_hyphens")),
    maxLines: get("max_lines") === null ? Infinity : toIndex(get("max_lines")),
    placeholder: toText(get("placeholder")),
  };
  if (options.width <= 0) throw valueError(`invalid width ${options.width} (must be > 0)`);
  const lastIndent = options.maxLines > 1 ? options.subsequentIndent : options.initialIndent;
  const shortest = codePointLength(lastIndent + trimStart(options.placeholder, isSpace));
  if (options.maxLines !== Infinity && shortest > options.width)
    throw valueError("placeholder too large for max width");
  return wrapLines(toText(text), options);
}

function dedent(source: string): string {
  const lines = source.split("\n").map((line) => (/^[ \t]*$/.test(line) ? "" : line));
  const indents = lines.filter(Boolean).map((line) => /^[ \t]*/.exec(line)?.[0] ?? "");
  let margin = indents[0] ?? "";
  for (const indent of indents) while (!indent.startsWith(margin)) margin = margin.slice(0, -1);
  return lines.map((line) => line.slice(margin.length)).join("\n");
}

const wrapperType = nativeType<PyObject>("textwrap.TextWrapper");
wrapperType.instancesHaveAttributes = true;

defineConstructor(wrapperType, "TextWrapper(width?, **kwargs)", (cls, width, keywords) =>
  Object.assign(new PyObject(cls), { attributes: settingsOf(width, keywords) }),
);
defineMethods(wrapperType, {
  "wrap(text)": (self, text) => new PyList(wrap(text, self.attributes)),
  "fill(text)": (self, text) => joined(wrap(text, self.attributes), "\n"),
});

export const textwrap: Members = {
  ...byName(wrapperType),
  ...nativeFunctions({
    "wrap(text, width?, **kwargs)": (text, width, keywords) =>
      new PyList(wrap(text, settingsOf(width, keywords))),
    "fill(text, width?, **kwargs)": (text, width, keywords) =>
      joined(wrap(text, settingsOf(width, keywords)), "\n"),
    "shorten(text, width, **kwargs)": (text, width, keywords) =>
      wrap(
        splitWords(toText(text), isSpace, -1).join(" "),
        settingsOf(width, keywords).set("max_lines", 1),
      ).join("\n"),
    "dedent(text)": (text) => dedent(toText(text)),
    "indent(text, prefix, predicate?)": (text, prefix, predicate = null) => {
      const wanted = (line: string) =>
        isTruthy(predicate === null ? trimStart(line, isSpace) : call(predicate, [line]));
      const lines = splitLines(toText(text), LINE_END, true);
      return joined(
        lines.map((line) => (wanted(line) ? toText(prefix) + line : line)),
        "",
      );
    },
  }),
};
