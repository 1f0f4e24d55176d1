import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { modules } from "../../src/python/modules/index.ts";
import { run } from "./run.ts";

const IMPORTS = [...modules.keys()].map((name) => `import ${name}\n`).join("");
const evaluate = (source, options = {}) => run(IMPORTS + source, options);

test.each([
  ["math.gamma(3)", "math.gamma"],
  ["decimal.Decimal(2).ln()", "Decimal.ln"],
  ["decimal.Decimal('NaN')", "NaN"],
  ["'a'.encode('koi8-r')", "koi8-r"],
  ["'straße.test'.encode('idna')", "idna"],
  ["datetime.date(2026, 1, 2).strftime('%s')", "%s"],
  ["datetime.datetime.now(zoneinfo.ZoneInfo('Asia/Kathmandu')).tzname()", "Asia/Kathmandu"],
  ["copy.deepcopy(random.Random())", "Random.__deepcopy__"],
  ["re.compile('a', re.LOCALE)", "flag"],
])("%s is refused by name", (source, name) => {
  expect(evaluate(source).error).toMatchObject({
    code: "unsupported",
    message: expect.stringContaining(name),
  });
});

test.each([
  ["import requests", "catalog functions"],
  ["from os.path import join", "io.StringIO"],
  ["import pandas", "statistics"],
])("%s says what to use instead", (source, advice) => {
  expect(run(source).error.hint).toContain(advice);
});

test.each([
  "'a'.center(10 ** 10)",
  "'a'.zfill(10 ** 10)",
  "'\\t'.expandtabs(10 ** 9)",
  "f'{1:9999999999}'",
  "f'{1.5:.999999999f}'",
  "'%*d' % (10 ** 10, 1)",
  "('a' * 10 ** 5).replace('a', 'b' * 10 ** 5)",
  "('a' * 10 ** 5).join(['b'] * 10 ** 5)",
  "re.sub('', 'b' * 10 ** 5, 'a' * 10 ** 4)",
  "json.dumps(['a' * 10 ** 6] * 10 ** 4)",
  "bytes(10 ** 10)",
  "math.factorial(10 ** 10)",
  "itertools.product('ab', repeat=10 ** 10)",
  "secrets.token_hex(10 ** 10)",
])("%s meets the memory limit before it allocates", (source) => {
  expect(evaluate(source).error.code).toBe("limit_exceeded");
});

test("deep data is a RecursionError", () => {
  expect(evaluate("json.loads('[' * 100000)").error.type).toBe("RecursionError");
});

test("a program's settings do not reach the next", () => {
  const seeded = evaluate("random.seed(1)\nrandom.getrandbits(50)").value;
  evaluate("random.seed(1)\ndecimal.getcontext().prec = 3");
  const [drawn, precision] = evaluate("[random.getrandbits(50), decimal.getcontext().prec]").value;
  expect(drawn).not.toBe(seeded);
  expect(precision).toBe(28);
});

test("no member of a module, or of its types, can be changed", () => {
  const changeable = `
changed = []
def probe(path, value):
    if isinstance(value, (list, dict, set, bytearray)):
        changed.append(path)
    try:
        value.mark = 1
        changed.append(path)
    except (AttributeError, TypeError):
        pass
`;
  const paths = [...modules].flatMap(([name, load]) =>
    [...load().members].flatMap(([member, value]) => {
      const constants = [...(value?.members ?? [])].filter(([, inner]) => !inner?.owner);
      return [member, ...constants.map(([key]) => `${member}.${key}`)].map(
        (path) => `${name}.${path}`,
      );
    }),
  );
  const probes = paths.map((path) => `probe("${path}", ${path})\n`).join("");
  expect(evaluate(`${changeable}${probes}changed`)).toMatchObject({ value: [] });
});

const VALUES = `[datetime.datetime(2026, 1, 2, 3, tzinfo=zoneinfo.ZoneInfo("Europe/Berlin")),
  datetime.time(1, 2, tzinfo=datetime.UTC), datetime.timedelta(1, 2), decimal.Decimal("1.50"),
  fractions.Fraction(1, 3), uuid.UUID(int=1), ipaddress.ip_network("192.0.2.0/24"),
  collections.deque([1], 2), collections.defaultdict(list, a=[1]), collections.OrderedDict(b=2)]`;

test("the modules' values become JSON", () => {
  expect(evaluate(VALUES).value).toEqual([
    "2026-01-02T03:00:00+01:00",
    "01:02:00+00:00",
    "1 day, 0:00:02",
    "1.50",
    "1/3",
    "00000000-0000-0000-0000-000000000001",
    "192.0.2.0/24",
    [1],
    { a: [1] },
    { b: 2 },
  ]);
});

test("the modules' values are kept in a session", () => {
  const { value, kept } = evaluate(`values = ${VALUES} + [re.compile("a", re.I)]\nrepr(values)`, {
    variables: "",
  });
  expect(run("repr(values)", { variables: kept.encoded }).value).toBe(value);
});

test("sys.stdout is what the program prints", () => {
  expect(evaluate("csv.writer(sys.stdout).writerow([1, 2])").stdout).toBe("1,2\r\n");
});

test("the manual names every module", () => {
  const manual = readFileSync(new URL("../../docs/code-mode-modules.md", import.meta.url), "utf8");
  expect([...modules.keys()].filter((name) => !new RegExp(`\`${name}[\`.]`).test(manual))).toEqual(
    [],
  );
});
