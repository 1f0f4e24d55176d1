import fc from "fast-check";
import { test } from "vitest";
import {
  between,
  float,
  int,
  listOf,
  modestFloat,
  oneOf,
  optional,
  py,
  several,
  small,
  text,
  textOf,
} from "./literals.ts";
import { agreesWithCPython } from "./oracle.ts";

function jsonValue(depth) {
  const scalar = fc.oneof(int, float, text, oneOf("None True"));
  if (depth === 0) return scalar;
  const inner = jsonValue(depth - 1);
  return fc.oneof(
    scalar,
    listOf(inner, 3),
    py`{${several(py`${fc.oneof(text, scalar)}: ${inner}`, ", ", 3)}}`,
  );
}

test("json", () => {
  const option = optional(
    oneOf(`indent=2 indent=0 sort_keys=True ensure_ascii=False separators=(",",":")`),
  );
  const soup = textOf([...'[]{}",: 1-.e\\\n', '"a"', "null", "NaN", "\\u00e9", '{"k":'], 6);
  agreesWithCPython(
    fc.oneof(
      py`json.dumps(${jsonValue(2)}, ${option})`,
      py`json.loads(json.dumps(${jsonValue(2)}))`,
      py`attempt(${soup})`,
    ),
    `
import json
def attempt(text):
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return str(error)`,
  );
});

test("csv", () => {
  const raw = textOf('aa1,,"" \\\n\r;', 10);
  const dialect = optional(
    oneOf(`delimiter=";" skipinitialspace=True strict=True quoting=1 quoting=2 escapechar="\\\\"
      quoting=3,escapechar="\\\\" doublequote=False,escapechar="\\\\" lineterminator="\\n"`),
  );
  agreesWithCPython(
    fc.oneof(
      py`list(csv.${oneOf("reader DictReader")}(io.StringIO(${raw}, ${optional(oneOf('"" None'))}), ${dialect}))`,
      py`written(${listOf(fc.oneof(raw, small, oneOf("None 1.5")), 3)}, ${dialect})`,
    ),
    `
import csv, io
def written(row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerow(row)
    return out.getvalue()`,
  );
});

const DATES = "from datetime import *\nfrom zoneinfo import ZoneInfo";
const zone = oneOf(
  `None UTC timezone(timedelta(minutes=-210)) ZoneInfo("Europe/Berlin") ZoneInfo("America/New_York")`,
);
const day = py`${between(1990, 2035)}, ${oneOf("1 2 3 3 10 11 12")}, ${between(1, 31)}`;
const moment = py`datetime(${day}, ${between(0, 23)}, ${between(0, 59)}, ${oneOf("0 7")}, ${oneOf("0 120 500000")}, ${zone})`;
const delta = py`timedelta(${small}, ${oneOf("hours seconds microseconds weeks")}=${modestFloat})`;

test("date arithmetic", () => {
  agreesWithCPython(
    fc.oneof(
      py`${moment} ${oneOf("- < ==")} ${moment}`,
      py`${fc.oneof(moment, py`date(${day})`)} ${oneOf("+ -")} ${delta}`,
      py`str(${delta} ${oneOf("* / // % +")} ${fc.oneof(delta, small, modestFloat)})`,
      py`${moment}.${oneOf("isoformat isocalendar timestamp timetz ctime toordinal")}()`,
      py`${moment}.astimezone(${zone})`,
      py`datetime.fromtimestamp(${modestFloat} * 1e5, ${zone})`,
    ),
    DATES,
  );
});

test("dates as text", () => {
  const format = oneOf(
    "%Y-%m-%d %d/%b/%y_%I:%M%p %G-%V-%u %Y-%U-%a %Y-%W-%w %Y%j %c %H:%M:%S.%f%z %A,%B%d",
  );
  const clock = py`${oneOf("T _")}${oneOf("10 1020 10:20 10:20:30 102030,5 10:20:30.1234567 24:00 1:20")}`;
  const iso = py`${oneOf("2024-02-29 2023-02-29 20240105 2024-W09-4 2020W537 2024-1-5")}${optional(py`${clock}${optional(oneOf("Z +02:00 -0530 +01 z"))}`)}`;
  agreesWithCPython(
    fc.oneof(
      py`${moment}.strftime("${several(py`%${fc.constantFrom(..."aAbBcCdDeFfgGHIjklmMpSTuUVwWxXyYzZ%", "-d")}`, " ")}")`,
      py`(lambda format: datetime.strptime(${moment}.strftime(format), format))("${format}")`,
      py`${oneOf("datetime datetime date")}.fromisoformat("${iso}")`,
    ),
    DATES,
  );
});

test("URLs and base64", () => {
  const url = textOf(
    [
      "http://",
      "a.test",
      "//",
      "/",
      "/",
      "..",
      ".",
      "b",
      "?q=1",
      "#f",
      ":80",
      "u:p@",
      ";x",
      "mailto:",
    ],
    5,
  );
  const query = textOf([..."a=&+ é/%", "%C3%A9", "%ff"]);
  agreesWithCPython(
    fc.oneof(
      py`[(it, it.hostname, it.port, it.username, it.geturl()) for it in [urlparse(${url})]]`,
      py`urljoin("${oneOf("http://a.test http://a.test/b/c?q https://a.test/b/")}", ${url}.replace(";", ""))`,
      py`${oneOf("quote quote_plus unquote unquote_plus parse_qs")}(${query})`,
      py`b64decode(${textOf("QUJD==!")})`,
    ),
    "from urllib.parse import *\nfrom base64 import b64decode",
  );
});
