import { expect, test } from "vitest";
import { run } from "./run.ts";

const first = (source, limits = {}) => run(source, { variables: "", limits });
const after = (earlier, source) => run(source, { variables: earlier.kept.encoded });

test("data comes back with its types", () => {
  const data = `[None, True, 1, 1.0, -0.0, float("nan"), -10 ** 30, 2j, "é\\n", b"\\xff", bytearray(b"a"),
    (1, (2,)), {3}, frozenset([4]), {1: "a", "1": "b", (1, 2): []}, range(1, 9, 2)]`;
  expect(after(first(`data = ${data}`), "repr(data)").value).toBe(run(`repr(${data})`).value);
});

test("a module's values come back", () => {
  const earlier = first(
    "from datetime import date\nfrom collections import Counter\nday = date(2026, 1, 2)\nc = Counter('aab')",
  );
  expect(after(earlier, "[day, day.year, c.most_common(1)]").value).toEqual([
    "2026-01-02",
    2026,
    [["a", 2]],
  ]);
});

test("imported names come back, in each later program", () => {
  const earlier = first(`from collections import Counter as Tally
from datetime import datetime
from enum import Enum
from itertools import *
tools = [datetime, chain]`);
  expect(earlier.kept.notKept).toEqual([]);
  const source = `class Size(Enum): BIG = 1
[Tally("aa")["a"], tools[0](2026, 1, 2).day, list(chain([1], [2])), tools[1] is chain, Size(1).name]`;
  expect(after(after(earlier, "1"), source).value).toEqual([2, 2, [1, 2], true, "BIG"]);
});

test("results still read as attributes", () => {
  expect(after(first("page = accounts.list()"), "page.items[1].client.id").value).toBe("c1");
});

test("sharing and cycles survive, also past a variable that is left out", () => {
  const earlier = first("a = [1]\nmixed = [[2], len]\nb = {'a': a, 'two': mixed[0]}\na.append(b)");
  expect(after(earlier, "[b['a'] is a, a[1] is b, b['two']]").value).toEqual([true, true, [2]]);
});

test("what is not kept is named", () => {
  const source = `import math
def f(): pass
class C(list): pass
c, g, domains, big, small = C(), iter([]), [], "x" * 500, 1`;
  const { kept } = first(source, { keptBytes: 100 });
  expect(kept.notKept).toEqual(["f", "C", "c", "g", "domains", "big"]);
  expect(kept.changed).toEqual(["math", "small"]);
});

test("only what a program changes counts as changed", () => {
  const earlier = first("a = [1]\nb = 2\nc = 3");
  expect(after(earlier, "a").kept).toEqual({ ...earlier.kept, changed: [] });
  const later = after(earlier, "a.append(b)\ndel c");
  expect(later.kept.changed).toEqual(["a"]);
  expect(after(later, "c").error.type).toBe("NameError");
});

test("a failed program keeps what it had bound, and a refused one reports nothing", () => {
  expect(after(first("a = 1\n1 / 0"), "a").value).toBe(1);
  expect(first("a = (").kept).toBeUndefined();
  expect(first("1").kept.encoded).toBe("");
  expect(run("a = 1").kept).toBeUndefined();
});

test("the view that globals() gives is not kept", () => {
  expect(run("x = 1\nnames = globals()", { variables: "" }).kept.notKept).toEqual(["names"]);
});
