import { isIP } from "node:net";
import { formatAddress, parseAddress } from "../mail/names.ts";
import { UsageError } from "./failures.ts";

// Each turns a flag's text into its value. None quotes the text, which may be a secret.

type Reader<Value> = (text: string) => Value;

export function someText(text: string): string {
  if (text.trim() === "") throw new UsageError("must not be empty");
  return text;
}

export function matching(pattern: RegExp, expected: string): Reader<string> {
  return (text) => {
    if (!pattern.test(text)) throw new UsageError(`must be ${expected}`);
    return text;
  };
}

export function oneOf<const Word extends string>(words: readonly Word[]): Reader<Word> {
  return (text) => {
    const word = words.find((known) => known === text.toLowerCase());
    if (!word) throw new UsageError(`must be one of ${words.join(", ")}`);
    return word;
  };
}

export function trueOrFalse(text: string): boolean {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  if (/^(false|no|off|0)$/i.test(text)) return false;
  throw new UsageError("must be true or false");
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): Reader<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new UsageError(`must be a whole number, ${range}`);
  };
}

export function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 86_400) return value;
  throw new UsageError("must be a number of seconds, above 0 and at most 86400");
}

export function urlWith(...schemes: string[]): Reader<string> {
  const starts = schemes.map((scheme) => `${scheme}://`);
  return (text) => {
    if (starts.some((start) => text.startsWith(start)) && URL.canParse(text)) return text;
    throw new UsageError(`must be a URL that starts with ${starts.join(" or ")}`);
  };
}

/** Where a server is reached, without a trailing slash. */
export function webAddress(text: string): string {
  const url = new URL(urlWith("http", "https")(text));
  const address = url.origin + url.pathname;
  if (url.href !== address) throw new UsageError("must have no login, query or fragment");
  return address.replace(/\/+$/, "");
}

export function webOrigin(text: string): string {
  const address = webAddress(text);
  if (address !== new URL(address).origin) throw new UsageError("must have no path");
  return address;
}

export function hostName(text: string): string {
  const name = text.toLowerCase().replace(/\.$/, "");
  const isLabel = (label: string) => /^(?!-)[a-z0-9-]{1,63}(?<!-)$/.test(label);
  if (name.length <= 253 && name.split(".").every(isLabel) && !isIP(name)) return name;
  throw new UsageError("must be a host name, such as mail.example.com");
}

/** `192.0.2.1`, `192.0.2.1:53`, `2001:db8::1` or `[2001:db8::1]:53`. */
export function ipAndPort(text: string): string {
  const [, v6, v4, port] = /^(?:\[(.+)\]|([\d.]+)):(\d+)$/.exec(text) ?? [];
  const hasPort = isIP(v6 ?? v4 ?? "") && Number(port) >= 1 && Number(port) <= 65_535;
  if (hasPort || isIP(text)) return text;
  throw new UsageError("must be IP addresses with optional ports, such as 192.0.2.1:53");
}

export function ipRange(text: string): string {
  const [, ip = "", bits = "1"] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(text) ?? [];
  if (isIP(ip) && Number(bits) <= (isIP(ip) === 4 ? 32 : 128)) return text;
  throw new UsageError("must be IP addresses or ranges, such as 10.0.0.0/8");
}

export function mailAddress(text: string): string {
  const address = parseAddress(text);
  if (address) return formatAddress(address);
  throw new UsageError("must be an address, such as boxwright@example.com");
}

export function listOf<Value>(read: Reader<Value>): Reader<Value[]> {
  return (text) => text.split(",").map((item) => read(item.trim()));
}
