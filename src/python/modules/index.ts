/** The modules that programs may import. Their members never change; see `perRun` for state. */

import { PyModule } from "../runtime/index.ts";
import { abc } from "./abc.ts";
import { ast } from "./ast.ts";
import { asyncio } from "./asyncio.ts";
import { base64, binascii } from "./base64.ts";
import { bisect } from "./bisect.ts";
import { calendar } from "./calendar.ts";
import { cmath } from "./cmath.ts";
import { collectionsAbc } from "./collections/abc.ts";
import { collections } from "./collections/index.ts";
import { contextlib } from "./contextlib.ts";
import { copy } from "./copy.ts";
import { csv } from "./csv/index.ts";
import { dataclasses } from "./dataclasses/index.ts";
import { datetime } from "./datetime/index.ts";
import { decimal } from "./decimal/index.ts";
import type { Members } from "./declare.ts";
import { enumerations } from "./enum/index.ts";
import { fractions } from "./fractions.ts";
import { functools } from "./functools.ts";
import { hashlib } from "./hashlib.ts";
import { heapq } from "./heapq.ts";
import { io } from "./io.ts";
import { ipaddress } from "./ipaddress/index.ts";
import { itertools } from "./itertools.ts";
import { json, jsonDecoder } from "./json/index.ts";
import { keyword } from "./keyword.ts";
import { math } from "./math/index.ts";
import { numbers } from "./numbers.ts";
import { operator } from "./operator.ts";
import { queue } from "./queue.ts";
import { random, secrets } from "./random/index.ts";
import { re } from "./re/index.ts";
import { statistics } from "./statistics.ts";
import { string } from "./string.ts";
import { sys } from "./sys.ts";
import { textwrap } from "./textwrap/index.ts";
import { threading } from "./threading.ts";
import { time } from "./time.ts";
import { types } from "./types.ts";
import { typing } from "./typing.ts";
import { unicodedata } from "./unicodedata.ts";
import { urllibParse } from "./urllib/index.ts";
import { uuid } from "./uuid.ts";
import { zoneinfo } from "./zoneinfo.ts";

const MEMBERS: Record<string, Members> = {
  __future__: {
    absolute_import: null,
    annotations: null,
    division: null,
    print_function: null,
    unicode_literals: null,
    with_statement: null,
  },
  abc,
  ast,
  asyncio,
  base64,
  binascii,
  bisect,
  calendar,
  cmath,
  collections,
  "collections.abc": collectionsAbc,
  contextlib,
  copy,
  csv,
  dataclasses,
  datetime,
  decimal,
  enum: enumerations,
  fractions,
  functools,
  hashlib,
  heapq,
  io,
  ipaddress,
  itertools,
  json,
  "json.decoder": jsonDecoder,
  keyword,
  math,
  numbers,
  operator,
  queue,
  random,
  re,
  secrets,
  statistics,
  string,
  sys,
  textwrap,
  threading,
  time,
  types,
  typing,
  unicodedata,
  urllib: {},
  "urllib.parse": urllibParse,
  uuid,
  zoneinfo,
};

function loader(name: string, members: Members): () => PyModule {
  let module: PyModule | undefined;
  return () => {
    module ??= new PyModule(name, members);
    return module;
  };
}

/** Each module by its dotted name. */
export const modules: ReadonlyMap<string, () => PyModule> = new Map(
  Object.entries(MEMBERS).map(([name, members]) => [name, loader(name, members)]),
);

const HINTS: [RegExp, string][] = [
  [
    /^(requests|httpx|aiohttp|urllib3?|http|socket|smtplib|imaplib|dns)$/,
    "Programs have no network. Call catalog functions; functions.list() names them.",
  ],
  [
    /^(os|pathlib|shutil|glob|tempfile|subprocess|sqlite3)$/,
    "Programs have no files, processes or environment. Put the data in the program, and read text with io.StringIO.",
  ],
  [/^(multiprocessing|concurrent)$/, "Calls run one after another. Use a plain loop."],
  [/^(pandas|numpy|scipy|polars)$/, "Use lists and dicts, with collections, csv and statistics."],
  [/^(dateutil|pytz|arrow|pendulum)$/, "Use datetime and zoneinfo."],
  [/^(pprint|yaml|pickle)$/, "Use json.dumps(value, indent=2)."],
  [/^(logging|warnings|traceback)$/, "Use print."],
  [/^(regex|fnmatch|email)$/, "Use re or the methods of str."],
  [/^(pytest|unittest)$/, "Use assert."],
];

/** What to use in place of an unsupported module. */
export function moduleHint(name: string): string | undefined {
  return HINTS.find(([packages]) => packages.test(name.replace(/\..*/, "")))?.[1];
}
