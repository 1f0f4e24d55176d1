import { isAscii } from "./code-points.ts";
import { WHITESPACE } from "./whitespace.ts";

/** JavaScript does not expose Unicode's Numeric_Type, so these list what the categories miss. */
const OTHER_DIGITS =
  /[²³¹\u1369-\u1371\u19da⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]/u;
const HAN_NUMERALS =
  /[㐅㒃㠪㭍一七万三九二五亖亿什仟仨伍佰億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拾捌柒漆玖百肆萬貮貳贰阡陆陌陸零\uf96b\uf973\uf978\uf9b2\uf9d1\uf9d3\uf9fd\u{20001}\u{20064}\u{200e2}\u{20121}\u{2092a}\u{20983}\u{2098c}\u{2099c}\u{20aea}\u{20afd}\u{20b19}\u{22390}\u{22998}\u{23b1b}\u{2626d}\u{2f890}]/u;

export const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/u;

type TextTest = (text: string) => boolean;

/** Answers for ASCII from a table, which is several times quicker than entering `RegExp`. */
function everyCharacter(members: string): TextTest {
  const other = new RegExp(`[^${members}]`, "v");
  const isMember = Array.from(
    { length: 0x80 },
    (_, code) => !other.test(String.fromCharCode(code)),
  );
  return (text) => {
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f) return !other.test(text);
      if (!isMember[code]) return false;
    }
    return text !== "";
  };
}

export function isIdentifier(text: string): boolean {
  return /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(text);
}

/** The tests that `bytes` has too. */
export const COMMON_TESTS = {
  isalpha: everyCharacter("\\p{L}"),
  isalnum: everyCharacter("\\p{L}\\p{N}"),
  isdigit: everyCharacter(`\\p{Nd}${OTHER_DIGITS.source}`),
  isspace: everyCharacter(WHITESPACE),
  islower: (text) => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text),
  isupper: (text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text),
  istitle: (text) =>
    /\p{Cased}/u.test(text) &&
    !/\p{Cased}[\p{Uppercase}\p{Lt}]|(?<!\p{Cased})\p{Lowercase}/u.test(text),
} satisfies Record<string, TextTest>;

export const STR_TESTS = {
  ...COMMON_TESTS,
  isascii: isAscii,
  isdecimal: everyCharacter("\\p{Nd}"),
  isnumeric: everyCharacter(`\\p{N}${HAN_NUMERALS.source}`),
  isidentifier: isIdentifier,
  isprintable: (text) => !UNPRINTABLE.test(text),
} satisfies Record<string, TextTest>;
