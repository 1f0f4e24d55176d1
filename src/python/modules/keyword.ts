import { nativeFunctions } from "../runtime/index.ts";
import type { Members } from "./declare.ts";

const KEYWORDS =
  `False None True and as assert async await break class continue def del elif else except
  finally for from global if import in is lambda nonlocal not or pass raise return try while with yield`.split(
    /\s+/,
  );

export const isKeyword = (name: unknown) => KEYWORDS.includes(name as string);

export const keyword: Members = nativeFunctions({ "iskeyword(s, /)": isKeyword });
