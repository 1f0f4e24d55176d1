import { describe, expect, test } from "vitest";
import { run } from "./run.ts";

describe("the check stops a program before its first line writes", () => {
  test.each([
    ["x = (1,", "syntax_error", "'(' was never closed"],
    ["x = 01", "syntax_error", "leading zeros"],
    ["x = 1e", "syntax_error", "invalid decimal literal"],
    ["x = '\\x4'", "syntax_error", "truncated"],
    ["x = 'a' b'b'", "syntax_error", "cannot mix"],
    ["for 1 in []: pass", "syntax_error", "cannot assign"],
    ["print(end=1, end=2)", "syntax_error", "keyword argument repeated"],
    ["try: pass", "syntax_error", "expected 'except'"],
    ["sorted(x for x in [], key=len)", "syntax_error", "must be parenthesized"],
    ["print(1, x for x in [])", "syntax_error", "must be parenthesized"],
    ["def f(): print(n); global n", "syntax_error", "used prior to global"],
    ["break", "syntax_error", "outside loop"],
    ["import os", "unsupported", "'os'"],
    ["from math import sqroot", "unsupported", "Did you mean 'sqrt'?"],
    ["import math; math.sqroot", "unsupported", "'math.sqroot'"],
    ["open('file')", "unsupported", "'open'"],
    ["[x async for x in []]", "unsupported", "'async for'"],
    ["'\\N{GLAGOLITIC CAPITAL LETTER AZU}'", "unsupported", "GLAGOLITIC"],
    ["accounts.fetch_all()", "unsupported", "Did you mean 'accounts.list'?"],
    ["accounts.craete(name='a')", "unsupported", "Did you mean 'accounts.create'?"],
    ["accounts.zzz()", "unsupported", "accounts.list, accounts.get, accounts.create"],
    ["acounts.list()", "runtime_error", "Did you mean 'accounts'?"],
    ["json.dumps(1)", "runtime_error", "import json"],
    ["accounts.list(state='active')", "runtime_error", "Did you mean 'status'?"],
    ["paginate(accounts.list, state='active')", "runtime_error", "Did you mean 'status'?"],
    ["paginate(accounts.get, account_id='a1')", "runtime_error", "returns no pages"],
    ["accounts.get()", "runtime_error", "'account_id'"],
    ["accounts.get('a', 'b')", "runtime_error", "takes 1 positional argument"],
    ["accounts.get('a', account_id='b')", "runtime_error", "multiple values"],
    ["domains.dns()", "runtime_error", "domains.dns.check"],
    [`${"(".repeat(6000)}1${")".repeat(6000)}`, "limit_exceeded", "nesting limit of 100"],
    [`${"-".repeat(60000)}1`, "limit_exceeded", "nesting limit"],
  ])("slip %#", (slip, code, words) => {
    const { error, calls, endsInValue } = run(`accounts.create(name="a")\n${slip}`);
    expect([error.code, calls, endsInValue]).toEqual([code, [], undefined]);
    expect(`${error.message} ${error.hint}`).toContain(words);
    if (slip.length < 60000) expect(error.line).toBe(2);
  });

  test.each([
    "accounts = {'a': 1}\naccounts.get('a', 2)",
    "def f(accounts):\n    return accounts.get('a')\nf({'a': 1})",
    "accounts.get(**{'account_id': 'a1'}) and 1",
    "try:\n    unknown()\nexcept NameError:\n    x = 1\nx",
  ])("but lets %j run", (source) => {
    expect(run(source).value).toBe(1);
  });
});

test("a program that calls no function meets an unknown name where Python would", () => {
  const { error, stdout } = run("print(1)\nprnit(2)");
  expect([stdout, error.type, error.line]).toEqual(["1\n", "NameError", 2]);
  expect(error.hint).toContain("'print'");
});

test.each([
  "eval('accounts.create(name=1)')",
  "list(map(eval, ['paginate']))",
  "eval('eval')",
  "x = 1\neval('(x := 2)')",
  "def f(k): return eval('[k for _ in [1]]')\nf(1)",
  "globals()['x'] = 1",
  "list(globals())",
  "class A: vars()['x'] = 1",
  "alias = locals\nalias()",
])("%j is refused, and calls nothing", (source) => {
  const { error, calls } = run(`x = 0\n${source}`);
  expect([error.code, error.line > 1, calls]).toEqual(["unsupported", true, []]);
});

describe("a failure names its line, and the usual slips get a hint", () => {
  test.each([
    ["def f(x):\n    return 1 / x\nf(0)", "ZeroDivisionError", 2, undefined],
    ["def f():\n    return 1\nf() + 'a'", "TypeError", 3, undefined],
    ["x = [\n    1,\n    [][0],\n]", "IndexError", 3, undefined],
    ["x = int(\n    str('a'),\n)", "ValueError", 1, undefined],
    ["try:\n    1 / 0\nfinally:\n    x = 1", "ZeroDivisionError", 2, undefined],
    ["try:\n    1 / 0\nexcept KeyError:\n    pass", "ZeroDivisionError", 2, undefined],
    ["d = {1: 1}\nfor k in d:\n    d[2] = 1", "RuntimeError", 2, undefined],
    ["total = 1\ntotl", "NameError", 2, "'total'"],
    ["[].apend(1)", "AttributeError", 1, "'append'"],
    ["{'name': 1}.name", "AttributeError", 1, "['name']"],
    ["accounts.get('a1').nmae", "AttributeError", 1, "name"],
    ["accounts.get('a1')['zzz']", "KeyError", 1, "id, name, status"],
    ["accounts.list()\n'a'.uper()", "AttributeError", 2, "'upper'"],
    ["accounts.list()[0]", "KeyError", 1, "page.items"],
    ["for a in accounts.list():\n    a.name", "AttributeError", 2, "page.items"],
    ["for a in accounts.list():\n    a['name']", "TypeError", 2, "page.items"],
    ["accounts = accounts.list()\naccounts.list()", "AttributeError", 2, "hides the group"],
    ["accounts = accounts.list()\naccounts.get(account_id='a')", "TypeError", 2, "hides the group"],
    ["def f():\n    accounts = accounts.list()\nf()", "UnboundLocalError", 2, "hides the group"],
  ])("%j", (source, type, line, hint) => {
    const { error } = run(source);
    expect(error).toMatchObject({ code: "runtime_error", type, line });
    expect(error.hint).toEqual(hint && expect.stringContaining(hint));
  });
});

describe("a value past the memory limit is refused, and nothing catches that", () => {
  test.each([
    "7 ** (9 ** 9)",
    "1 << 10 ** 10",
    "'a' * 10 ** 10",
    "[0] * 10 ** 9",
    "list(range(10 ** 12))",
    "[x for x in range(10 ** 12)]",
    "a = [0]\n    while True: a += a",
    "a = [0]\n    while True: a.extend(x for x in a)",
    "s = 'a'\n    while True: s += s",
    "s = 'a'\n    while True: s = f'{s}{s}'",
  ])("%j", (statement) => {
    const source = `try:\n    ${statement}\nexcept BaseException:\n    print(1)\nfinally:\n    print(2)`;
    const { error, stdout } = run(source, { limits: { memoryBytes: 2 ** 20 } });
    expect([error.code, stdout]).toEqual(["limit_exceeded", ""]);
  });

  test("so is a small value whose JSON is not", () => {
    const source = "a = []\nfor _ in range(40):\n    a = [a, a]\na";
    expect(run(source, { limits: { memoryBytes: 2 ** 16 } }).error.code).toBe("limit_exceeded");
  });
});

test.each(["repr(a)", "a == b", "a < b", "a", "hash(t)"])(
  "%s of deep data is a RecursionError",
  (use) => {
    const source = `a, b, t = [], [], ()\nfor _ in range(50000):\n    a, b, t = [a], [b], (t,)\n${use}`;
    expect(run(source).error).toMatchObject({ code: "runtime_error", type: "RecursionError" });
  },
);

test.each([
  ["import random\nrandom.sample('ab', 1, counts=[1, 2])", "'counts'"],
  ["import statistics\nstatistics.harmonic_mean([1], [2])", "'weights'"],
  ["import copy\nclass A:\n  def __getstate__(self): pass\ncopy.copy(A())", "__getstate__"],
  ["class Meta(type):\n  def __prepare__(*args): return {}", "__prepare__"],
  ["import queue\nqueue.Queue().get()", "waiting for ever"],
])("%j is refused by name", (source, words) => {
  expect(run(source).error).toMatchObject({
    code: "unsupported",
    message: expect.stringContaining(words),
  });
});

test("recursion past the stack under a raised limit is a limit, and the next program starts afresh", () => {
  const endless = "def f(): f()\ntry: f()\nexcept RecursionError: pass";
  expect(run(`import sys\nsys.setrecursionlimit(10 ** 9)\n${endless}`).error.code).toBe(
    "limit_exceeded",
  );
  expect(run("import sys\nsys.getrecursionlimit()").value).toBe(1000);
});
