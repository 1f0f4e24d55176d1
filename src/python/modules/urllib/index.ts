/** `urllib.parse`, which splits text by RFC 3986 without judging it, unlike JavaScript's `URL`. */
import { isIPv6 } from "node:net";
import {
  defineGetters,
  defineMethods,
  nativeFunctions,
  PyTuple,
  repr,
  toArray,
  toText,
  unsupported,
  type Value,
  valueError,
} from "../../runtime/index.ts";
import { resultTuple } from "../collections/named-tuple.ts";
import type { Members } from "../declare.ts";
import { quoting } from "./quoting.ts";

type Parts = [scheme: string, netloc: string, path: string, query: string, fragment: string];

const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const WITH_HOST =
  /^(?:ftp|https?|gopher|nntp|telnet|imap|wais|file|mms|shttp|snews|prospero|rtsp[su]?|rsync|svn(?:\+ssh)?|sftp|nfs|git(?:\+ssh)?|wss?)$/;
const WITH_PARAMETERS = /^(?:ftp|hdl|prospero|https?|imap|shttp|rtsp[su]?|sips?|mms|sftp|tel)?$/;
const WITH_RELATIVE =
  /^(?:ftp|https?|gopher|nntp|imap|wais|file|shttp|mms|prospero|rtsp[su]?|sftp|svn(?:\+ssh)?|wss?)?$/;

function splitUrl(url: Value, defaultScheme: Value = ""): Parts {
  const text = toText(url).replace(/^[^!-\uffff]+|[\t\r\n]/g, "");
  const [, scheme, netloc = "", path = "", query = "", fragment = ""] = URL_PARTS.exec(text) ?? [];
  if (/[[\]]/.test(netloc) && !isIPv6(/\[([^\]]*)\]/.exec(netloc)?.[1] ?? ""))
    throw valueError("Invalid IPv6 URL");
  return [scheme?.toLowerCase() ?? toText(defaultScheme), netloc, path, query, fragment];
}

function joinParts([scheme = "", netloc, path = "", query, fragment]: readonly string[]): string {
  const hasHost = netloc || (WITH_HOST.test(scheme) && !path.startsWith("//"));
  const body = hasHost ? `//${netloc}${path.replace(/^(?=[^/])/, "/")}` : path;
  return `${scheme && `${scheme}:`}${body}${query && `?${query}`}${fragment && `#${fragment}`}`;
}

/** Takes five parts, or six with the path's parameters apart. */
function unsplit(components: Value): string {
  const parts = toArray(components).map((part) => toText(part ?? ""));
  if (parts.length === 6)
    parts.splice(2, 2, parts[3] ? `${parts[2]};${parts[3]}` : (parts[2] ?? ""));
  if (parts.length !== 5) throw valueError("wrong number of URL components");
  return joinParts(parts);
}

function resolvePath(base: string, path: string): string {
  const merged = path.startsWith("/")
    ? path
    : (base.slice(0, base.lastIndexOf("/") + 1) + path).replace(/\/+/g, "/");
  const segments = merged.replace(/(?<=^|\/)\.\.?$/, "$&/").split("/");
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "..") kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  return kept.join("/") || "/";
}

function urljoin(base: Value, url: Value): Value {
  if (base === "" || url === "") return base || url;
  const [baseScheme, baseHost, basePath, baseQuery] = splitUrl(base);
  const [scheme, host, path, query, fragment] = splitUrl(url, baseScheme);
  if (scheme !== baseScheme || !WITH_RELATIVE.test(scheme)) return url;
  if (host) return joinParts([scheme, host, path, query, fragment]);
  if (`${basePath}${path}`.includes(";")) throw unsupported("urljoin of a path with parameters");
  if (!path) return joinParts([scheme, baseHost, basePath, query || baseQuery, fragment]);
  return joinParts([scheme, baseHost, resolvePath(basePath, path), query, fragment]);
}

function authorityOf(self: PyTuple): Partial<Record<string, string>> {
  const authority =
    /^(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?:\[(?<literal>[^\]@]*)\][^:@]*|(?<host>[^:@]*))(?::(?<port>[^@]*))?$/s;
  return authority.exec(toText(self.items[1] ?? ""))?.groups ?? {};
}

const splitType = resultTuple("urllib.parse.SplitResult", "scheme netloc path query fragment");
const parseType = resultTuple(
  "urllib.parse.ParseResult",
  "scheme netloc path params query fragment",
);

for (const type of [splitType, parseType]) {
  defineMethods(type, { "geturl()": unsplit });
  defineGetters(type, {
    username: (self) => authorityOf(self).user ?? null,
    password: (self) => authorityOf(self).password ?? null,
    hostname: (self) =>
      (authorityOf(self).literal ?? authorityOf(self).host)?.toLowerCase() || null,
    port: (self) => {
      const { port } = authorityOf(self);
      if (!port) return null;
      if (/\D/.test(port))
        throw valueError(`Port could not be cast to integer value as ${repr(port)}`);
      if (Number(port) > 65_535) throw valueError("Port out of range 0-65535");
      return Number(port);
    },
  });
}

export const urllibParse: Members = {
  ...quoting,
  ...nativeFunctions({
    "urlsplit(url, scheme?, allow_fragments!)": (url, scheme) =>
      new PyTuple(splitUrl(url, scheme), splitType),
    "urlparse(url, scheme?, allow_fragments!)": (url, defaultScheme) => {
      const [scheme, netloc, path, ...rest] = splitUrl(url, defaultScheme);
      const at = WITH_PARAMETERS.test(scheme) ? path.indexOf(";", path.lastIndexOf("/")) : -1;
      return new PyTuple(
        [
          scheme,
          netloc,
          ...(at < 0 ? [path, ""] : [path.slice(0, at), path.slice(at + 1)]),
          ...rest,
        ],
        parseType,
      );
    },
    "urlunsplit(components)": unsplit,
    "urlunparse(components)": unsplit,
    "urljoin(base, url, allow_fragments!)": urljoin,
  }),
};
