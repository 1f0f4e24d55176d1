/** Everything that generated code may call. */

import { awaitInside, awaitOutside } from "../async/tasks.ts";
import { ascii } from "../builtins/conversions.ts";
import {
  call,
  deleteAttribute,
  deleteItem,
  format,
  getAttribute,
  iterate,
  repr,
  setAttribute,
  str,
  unary,
} from "../runtime/index.ts";
import { delegate } from "../types/generator.ts";
import * as access from "./access.ts";
import * as arithmetic from "./arithmetic.ts";
import { findMethod } from "./call-sites.ts";
import * as comparisons from "./comparisons.ts";
import * as construction from "./construction.ts";
import * as control from "./control.ts";
import * as matching from "./matching.ts";
import { makeGlobals, makeLocals } from "./namespaces.ts";

export const operations = {
  ...access,
  ...arithmetic,
  ...comparisons,
  ...construction,
  ...control,
  ...matching,
  ascii,
  awaitInside,
  awaitOutside,
  makeGlobals,
  makeLocals,
  call,
  delegate,
  findMethod,
  deleteAttribute,
  deleteItem,
  format,
  getAttribute,
  iterate,
  repr,
  setAttribute,
  str,
  unary,
};

export type OperationName = keyof typeof operations;
