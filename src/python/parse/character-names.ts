/** JavaScript has no table of Unicode names, so `\N{...}` knows the ones that programs tend to use. */

const NAMES = new Map(
  Object.entries({
    SPACE: 0x20,
    "NO-BREAK SPACE": 0xa0,
    "ZERO WIDTH SPACE": 0x200b,
    "ZERO WIDTH JOINER": 0x200d,
    "THIN SPACE": 0x2009,
    BULLET: 0x2022,
    "MIDDLE DOT": 0xb7,
    "EN DASH": 0x2013,
    "EM DASH": 0x2014,
    "HORIZONTAL ELLIPSIS": 0x2026,
    "LEFT SINGLE QUOTATION MARK": 0x2018,
    "RIGHT SINGLE QUOTATION MARK": 0x2019,
    "LEFT DOUBLE QUOTATION MARK": 0x201c,
    "RIGHT DOUBLE QUOTATION MARK": 0x201d,
    "DEGREE SIGN": 0xb0,
    "COPYRIGHT SIGN": 0xa9,
    "REGISTERED SIGN": 0xae,
    "TRADE MARK SIGN": 0x2122,
    "SECTION SIGN": 0xa7,
    "PILCROW SIGN": 0xb6,
    "EURO SIGN": 0x20ac,
    "POUND SIGN": 0xa3,
    "YEN SIGN": 0xa5,
    "CENT SIGN": 0xa2,
    "MULTIPLICATION SIGN": 0xd7,
    "DIVISION SIGN": 0xf7,
    "PLUS-MINUS SIGN": 0xb1,
    "MINUS SIGN": 0x2212,
    "MICRO SIGN": 0xb5,
    "LESS-THAN OR EQUAL TO": 0x2264,
    "GREATER-THAN OR EQUAL TO": 0x2265,
    "NOT EQUAL TO": 0x2260,
    INFINITY: 0x221e,
    "SQUARE ROOT": 0x221a,
    "LEFTWARDS ARROW": 0x2190,
    "UPWARDS ARROW": 0x2191,
    "RIGHTWARDS ARROW": 0x2192,
    "DOWNWARDS ARROW": 0x2193,
    "CHECK MARK": 0x2713,
    "HEAVY CHECK MARK": 0x2714,
    "BALLOT X": 0x2717,
    "HEAVY BALLOT X": 0x2718,
    "WHITE HEAVY CHECK MARK": 0x2705,
    "CROSS MARK": 0x274c,
    "WARNING SIGN": 0x26a0,
    "BLACK STAR": 0x2605,
    SNOWMAN: 0x2603,
    "HEAVY BLACK HEART": 0x2764,
    "FULL BLOCK": 0x2588,
    "BOX DRAWINGS LIGHT HORIZONTAL": 0x2500,
    "BOX DRAWINGS LIGHT VERTICAL": 0x2502,
    "REPLACEMENT CHARACTER": 0xfffd,
    "COMBINING ACUTE ACCENT": 0x301,
    "COMBINING DIAERESIS": 0x308,
    "LATIN SMALL LETTER SHARP S": 0xdf,
    SNAKE: 0x1f40d,
    "GRINNING FACE": 0x1f600,
    "THUMBS UP SIGN": 0x1f44d,
  }),
);

const MARKS = new Map(
  Object.entries({
    GRAVE: "\u0300",
    ACUTE: "\u0301",
    CIRCUMFLEX: "\u0302",
    TILDE: "\u0303",
    DIAERESIS: "\u0308",
    "RING ABOVE": "\u030a",
    CARON: "\u030c",
    CEDILLA: "\u0327",
  }),
);

const GREEK =
  `ALPHA BETA GAMMA DELTA EPSILON ZETA ETA THETA IOTA KAPPA LAMDA MU NU XI OMICRON PI RHO
  - SIGMA TAU UPSILON PHI CHI PSI OMEGA`.split(/\s+/);

function capitalLetter(
  script: string,
  letter: string,
  mark: string | undefined,
): string | undefined {
  if (script === "GREEK") {
    return GREEK.includes(letter) && !mark
      ? String.fromCodePoint(0x391 + GREEK.indexOf(letter))
      : undefined;
  }
  return mark === undefined ? letter : `${letter}${MARKS.get(mark)}`.normalize("NFC");
}

export function codePointNamed(written: string): number | undefined {
  const name = written.toUpperCase();
  const [, script, size, letter, mark] =
    /^(LATIN|GREEK) (SMALL|CAPITAL) LETTER ([A-Z]+)(?: WITH (.+))?$/.exec(name) ?? [];
  if (script === undefined || letter === undefined) return NAMES.get(name);
  const capital = capitalLetter(script, letter, mark);
  if (capital?.length !== 1) return undefined;
  return (size === "SMALL" ? capital.toLowerCase() : capital).codePointAt(0);
}
