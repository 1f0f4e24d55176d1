import { type Dns, tagsOf, textsAt } from "./lookups.ts";
import type { ExpectedRecord } from "./records.ts";
import { missing, ok, type Verdict, wrong } from "./verdict.ts";

/** Judges the key and not the spelling, which DNS providers change (RFC 6376, 3.6.1). */
export async function checkDkim(
  dns: Dns,
  record: ExpectedRecord,
  publicKey: string,
): Promise<Verdict> {
  const texts = await textsAt(dns, record.name);
  const observed = texts.filter((text) => tagsOf(text).has("p"));
  const [text] = observed;
  if (text === undefined) return missing(record);

  const problem =
    texts.length > 1 ? "This name must hold one TXT record only." : flawIn(text, publicKey);
  if (!problem) return ok(observed);
  return wrong(texts, `${problem} Replace what is at ${record.name} with: ${record.value}`);
}

function flawIn(text: string, publicKey: string): string | undefined {
  const tags = tagsOf(text);
  const key = tags.get("p");
  if (!key) return "The key is empty, which revokes it.";
  if (key !== publicKey) {
    return publicKey.startsWith(key)
      ? "The key is cut short: a value over 255 characters must be split into several strings of one record."
      : "This is another key.";
  }
  const allows = (tag: string, ...values: string[]) =>
    tags
      .get(tag)
      ?.split(":")
      .some((value) => values.includes(value)) ?? true;
  const isUsable =
    allows("v", "DKIM1") &&
    allows("k", "rsa") &&
    allows("h", "sha256") &&
    allows("s", "*", "email");
  return isUsable ? undefined : "Its v, k, h or s tag rules out our signatures.";
}
