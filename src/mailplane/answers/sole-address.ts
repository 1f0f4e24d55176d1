// RFC 5322's `mailbox`, without its obsolete forms. A forgiving parser will not do: where it and a
// reader's mail client disagree about which address counts, we would sign a forgery.

const LONGEST_VALUE = 4096;

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const COMMENT = String.raw`\((?:[^()\\"<>]|\\.)*\)`;
const NAME = String.raw`(?:[^"()<>@,;:\\]|${QUOTED}|${COMMENT})*`;
const ADDRESS = String.raw`[^ \t"()<>@,;:\\]+@[^ \t"()<>@,;:\\]+`;
const MAILBOX = new RegExp(
  String.raw`^(?:${NAME}<(${ADDRESS})>|(${ADDRESS}))(?:[ \t]*${COMMENT})?$`,
);

/** The address in a header's value, if it plainly holds exactly one. */
export function soleAddress(value: string): string | undefined {
  if (value.length > LONGEST_VALUE) return undefined;
  const unfolded = value.replace(/\r?\n(?=[ \t])/g, "").trim();
  if (/[\r\n]/.test(unfolded)) return undefined;
  const [, bracketed, bare] = MAILBOX.exec(unfolded) ?? [];
  return bracketed ?? bare;
}
