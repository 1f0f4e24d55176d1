import { describe, expect, test } from "vitest";
import { run } from "./run.ts";

describe("calling the host", () => {
  test("arguments go by keyword, as JSON, with the line of the call", () => {
    const { calls } = run(
      'x = 1\nawait accounts.create(\n  "Ann",\n  quota=2 ** 70, tags=("a", {1.0}, null))',
    );
    expect(calls).toEqual([
      {
        name: "accounts.create",
        argumentsJson: '{"name":"Ann","quota":1180591620717411303424,"tags":["a",[1.0],null]}',
        allPages: false,
        line: 2,
      },
    ]);
  });

  test("a result is a dict whose keys also read as attributes", () => {
    const { value } = run(`page = accounts.list()
first = page.items[0]
[first.client.id, first["name"], [key for key, _ in page.items()], type(page) is dict,
 getattr(first, "status"), hasattr(first, "x"), "{0.id}".format(first), first.copy().id]`);
    expect(value).toEqual(["c1", "Ann", ["items", "total"], true, "active", false, "a1", "a1"]);
  });

  test("paginate makes one call", () => {
    const { value, calls } = run('[a.id for a in paginate(accounts.list, status="active")]');
    expect(value).toEqual(["a1", "a2"]);
    expect(calls).toMatchObject([{ argumentsJson: '{"status":"active"}', allPages: true }]);
  });

  test("groups nest, and functions are values", () => {
    expect(run('check = domains.dns.check\n[check("d1")]').value).toEqual([{ domain_id: "d1" }]);
  });

  test("a failed call can be caught by its class", () => {
    const source = `try:
    accounts.get("none")
except ConflictError:
    answer = "conflict"
except NotFoundError as error:
    answer = [error.code, str(error), isinstance(error, ApiError)]
answer`;
    expect(run(source).value).toEqual(["not_found", "No such account.", true]);
  });

  test("a failed call that ends the program keeps its code, hint and index", () => {
    expect(run('accounts.list()\ndef f():\n    accounts.get("none")\nf()').error).toEqual({
      code: "not_found",
      type: "NotFoundError",
      message: "No such account.",
      hint: "List them.",
      line: 3,
      index: 1,
    });
  });

  test.each([new Error("stop"), new RangeError("Maximum call stack size exceeded")])(
    "what the host throws passes every handler: %s",
    (thrown) => {
      const printed = [];
      const call = () => {
        throw thrown;
      };
      const source = "try:\n    accounts.list()\nexcept:\n    print(1)\nfinally:\n    print(2)";
      expect(() => run(source, { host: { call, print: (text) => printed.push(text) } })).toThrow(
        thrown,
      );
      expect(printed).toEqual([]);
    },
  );

  test.each(["(x for x in [])", "float('nan')", "len", "b'a'"])("%s is no argument", (argument) => {
    expect(run(`accounts.create(name=${argument})`)).toMatchObject({
      error: { type: "TypeError" },
      calls: [],
    });
  });
});

describe("the program's value", () => {
  test.each([
    ["1 + 1", "2", true],
    ["print(1)", "null", true],
    ["x = 1", undefined, false],
    ["accounts.list()", undefined, false],
    ["return await accounts.list()", undefined, false],
    ["accounts = {'a': 1}\naccounts.get('a')", "1", true],
    ["accounts.list().total", "2", true],
    ["if true:\n    return [false]\nx = 2", "[false]", false],
    ["```python\n7\n```\n", "7", true],
    ["exit()\n1", undefined, true],
    [
      "{1: (2.0, {3}), None: range(2), (1, 2): 10 ** 20}",
      '{"1":[2.0,[3]],"null":[0,1],"(1, 2)":100000000000000000000}',
      true,
    ],
    [
      "[float('inf'), b'a', ValueError('x'), '\\ud800']",
      `["inf","b'a'","ValueError('x')","\\ud800"]`,
      true,
    ],
  ])("%j", (source, valueJson, endsInValue) => {
    const outcome = run(source);
    expect([outcome.error, outcome.valueJson, outcome.endsInValue]).toEqual([
      undefined,
      valueJson,
      endsInValue,
    ]);
  });

  test("a cycle is an error", () => {
    expect(run("a = []\na.append(a)\na").error).toMatchObject({ type: "ValueError", line: 3 });
  });
});

describe("nothing is carried to the next program", () => {
  test.each([
    "import math\nmath.pi = 3",
    "import math\nobject.__setattr__(math, 'pi', 3)",
    "str.shout = 1",
    "ValueError.mark = 1",
    "type.__setattr__(ApiError, 'mark', 1)",
    "len.mark = 1",
    "accounts.mark = 1",
    "int.__name__ = 'x'",
    "Ellipsis.__dict__['mark'] = 1",
  ])("%j is refused", (source) => {
    expect(run(source).error).toMatchObject({ line: source.split("\n").length });
  });

  test("a type's __dict__ is a copy, and built-ins can only be shadowed", () => {
    run("str.__dict__['upper'] = 1\nlen = 5");
    expect(run("len('a'.upper())").value).toBe(1);
  });
});

test("calls may be awaited and gathered, inside a coroutine or at the top", () => {
  const { value, calls } = run(`import asyncio
async def name(id):
    return (await accounts.get(id)).name
async def main():
    return await asyncio.gather(name("a2"), accounts.get("a1"), name("a9"), return_exceptions=True)
bob, ann, missing = await main()
[bob, ann.name, missing.code]`);
  expect([value, calls.length]).toEqual([["Bob", "Ann", "not_found"], 3]);
});

test("a copy of a result still reads as attributes", () => {
  expect(run("import copy\ncopy.deepcopy(accounts.get('a1')).client.id").value).toBe("c1");
});

test("a result inherits nothing from JavaScript, and changing one changes no other", () => {
  const { value } = run(`
a, b = accounts.get("a1"), accounts.get("a1")
inherited = [k for k in ("constructor", "__proto__", "toString") if k in a or a.get(k)]
client = a.client
a["extra"] = 1
b.clear()
[inherited, list(a), a.client is client, b, accounts.get("a2").get("extra")]`);
  expect(value).toEqual([[], ["id", "name", "status", "client", "extra"], true, {}, null]);
});
