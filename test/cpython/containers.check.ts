import fc from "fast-check";
import { test } from "vitest";
import {
  between,
  bound,
  int,
  listOf,
  modestFloat,
  oneOf,
  optional,
  py,
  several,
  small,
  text,
} from "./literals.ts";
import { agreesWithCPython } from "./oracle.ts";

const key = fc.oneof(
  small,
  oneOf(`1.0 2.5 True False None "1" "a" (1,2) (1.0,2) 2**53 2.0**53 "__proto__"`),
);

/** Applies each step to `it`, and gives what each gave with the final state. */
const after = (start, step) =>
  py`(lambda it: ([${several(py`show(lambda: ${step})`, ", ", 8)}], it))(${start})`;

test("slicing", () => {
  const sequence = fc.oneof(
    text,
    listOf(small),
    py`tuple(${listOf(small)})`,
    py`range(${small}, ${small}, ${oneOf("1 2 -3")})`,
  );
  const slice = py`slice(${bound}, ${bound}, ${bound})`;
  agreesWithCPython(py`${sequence}[${fc.oneof(small, py`${bound}:${bound}:${bound}`)}]`);
  agreesWithCPython(
    after(
      py`${oneOf("list bytearray")}(range(${small}))`,
      fc.oneof(
        py`it.__setitem__(${slice}, ${listOf(between(0, 9), 3)})`,
        py`it.__delitem__(${slice})`,
        py`it.insert(${small}, 7)`,
        py`it.pop(${small})`,
      ),
    ),
  );
});

test("sorting", () => {
  const items = fc.oneof(
    listOf(fc.oneof(int, modestFloat), 30),
    listOf(text),
    listOf(py`(${small}, ${text})`),
    listOf(key),
  );
  const order = optional(oneOf("key=str key=bool key=by_length"));
  agreesWithCPython(
    fc.oneof(
      py`sorted(${items}, reverse=${oneOf("True False")}, ${order})`,
      py`${oneOf("min max")}(${items}, ${order})`,
    ),
    "by_length = lambda item: len(str(item))",
  );
});

test("dicts", () => {
  const step = fc.oneof(
    py`it.${oneOf("__setitem__ setdefault get pop")}(${key}, ${small})`,
    py`it[${key}]`,
    py`it.update({${key}: ${small}})`,
    py`it ${oneOf("| ==")} {${key}: ${small}}`,
    oneOf("it.popitem() list(reversed(it)) list(it.items()) it.copy()"),
  );
  const start = py`${oneOf("dict OrderedDict Counter")}({${several(py`${key}: ${small}`, ", ")}})`;
  agreesWithCPython(after(start, step), "from collections import Counter, OrderedDict");
});

test("counters, deques and heaps", () => {
  const counter = py`Counter({${several(py`${between(0, 4)}: ${small}`, ", ")}})`;
  const dequeStep = fc.oneof(
    py`it.${oneOf("append appendleft rotate remove index __getitem__")}(${small})`,
    oneOf("it.pop() it.popleft()"),
  );
  const heapStep = fc.oneof(
    py`${oneOf("heappush heapreplace heappushpop")}(it, ${small})`,
    oneOf("heappop(it) heapify(it)"),
  );
  agreesWithCPython(
    fc.oneof(
      py`list((${counter} ${oneOf("+ - | &")} ${counter}).items())`,
      py`${counter} ${oneOf("== < >=")} ${counter}`,
      after(py`deque(${listOf(small)}, ${bound})`, dequeStep),
      after(listOf(py`${small}${oneOf("+0 +0.0")}`), heapStep),
    ),
    "from collections import Counter, deque\nfrom heapq import *",
  );
});

test("itertools", () => {
  const items = listOf(between(0, 3), 5);
  const tool = fc.oneof(
    py`${oneOf("permutations combinations combinations_with_replacement")}(${items}, ${between(0, 4)})`,
    py`${oneOf("product zip_longest chain compress")}(${items}, ${items})`,
    py`${oneOf("takewhile dropwhile filterfalse")}(bool, ${items})`,
    py`${oneOf("accumulate pairwise")}(${items})`,
    py`islice(${items}, ${bound}, ${bound}, ${bound})`,
    py`((key, list(islice(group, 2))) for key, group in groupby(${items}, bool))`,
  );
  agreesWithCPython(py`list(${tool})`, "from itertools import *");
});
