// Works on compact JSON text, never on parsed values: parsing would round large integers.

/** Below this many levels, a member that is too long is left out instead of cut. */
const DEEPEST_CUT = 8;

/** An object with more keys is taken for a table, and loses its tail as a list does. */
const MOST_RECORD_FIELDS = 20;

export interface FullSize {
  readonly bytes: number;
  /** For a list or an object, how many members it has. */
  readonly length?: number;
}

export interface CutJson {
  readonly json: string;
  /** Set when something was cut. */
  readonly fullSize?: FullSize;
}

/** Valid JSON of at most `room` bytes (or `null`) that holds the head of the value. */
export function cutJson(json: string, room: number): CutJson {
  if (fits(json, room)) return { json };
  const bytes = Buffer.byteLength(json);
  return { json: head(json, room, 0) ?? "null", fullSize: { bytes, length: lengthOf(json) } };
}

export function fits(text: string, room: number): boolean {
  if (text.length > room) return false;
  return text.length * 3 <= room || Buffer.byteLength(text) <= room;
}

/** As much of the text as takes `room` bytes, ending on a whole character. */
export function cutText(text: string, room: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(room, 0)));
  return text.slice(0, read);
}

function head(json: string, room: number, depth: number): string | undefined {
  if (room < 2 || depth > DEEPEST_CUT) return undefined;
  if (json.startsWith('"')) return stringHead(json, room);
  if (!isContainer(json)) return undefined;
  const isRecord = json.startsWith("{") && Number(lengthOf(json)) <= MOST_RECORD_FIELDS;
  return (isRecord ? recordHead : containerHead)(json, room, depth);
}

function stringHead(json: string, room: number): string {
  const text = cutText(json, room - 1);
  let end = 1;
  while (end < text.length) {
    const next = end + characterLength(json, end);
    if (next > text.length) break;
    end = next;
  }
  return `${text.slice(0, end)}"`;
}

/** An escaped surrogate pair counts as one character. */
function characterLength(json: string, at: number): number {
  if (json[at] !== "\\") return 1;
  if (json[at + 1] !== "u") return 2;
  return /^\\ud[89ab]..\\u/i.test(json.slice(at, at + 8)) ? 12 : 6;
}

/**
 * A record keeps its fields, so that a page's `total` or a bulk call's `failed` outlives a long list
 * before it. The short ones stay whole, and the long ones share what room is left.
 */
function recordHead(json: string, room: number, depth: number): string {
  const fields = [...members(json)].map(([start, end]) => ({ text: json.slice(start, end) }));
  let left = room - 1;
  const shortestFirst = fields.toSorted((a, b) => a.text.length - b.text.length);
  for (const [done, field] of shortestFirst.entries()) {
    const share = Math.floor(left / (fields.length - done)) - 1;
    if (!fits(field.text, share)) field.text = memberHead(field.text, true, share, depth) ?? "";
    if (field.text) left -= Buffer.byteLength(field.text) + 1;
  }
  return `{${fields.flatMap(({ text }) => text || []).join(",")}}`;
}

/** Keeps whole members while they fit. One is itself cut if it is the first, or an object's bulk. */
function containerHead(json: string, room: number, depth: number): string {
  const isObject = json.startsWith("{");
  const lastEnd = cutText(json, room - 1).length;
  for (const [start, end] of members(json)) {
    if (end <= lastEnd) continue;
    const before = json.slice(0, start);
    const isCut = start === 1 || (isObject && end - start >= lastEnd / 2);
    const left = room - Buffer.byteLength(before) - 1;
    const cut = isCut && memberHead(json.slice(start, end), isObject, left, depth);
    return `${cut ? before + cut : json.slice(0, Math.max(start - 1, 1))}${json.at(-1)}`;
  }
  return json;
}

function memberHead(
  member: string,
  hasKey: boolean,
  room: number,
  depth: number,
): string | undefined {
  const key = member.slice(0, hasKey ? stringEnd(member, 0) + 1 : 0);
  const value = head(member.slice(key.length), room - Buffer.byteLength(key), depth + 1);
  return value && key + value;
}

function lengthOf(json: string): number | undefined {
  if (!isContainer(json)) return undefined;
  let length = 0;
  for (const _ of members(json)) length++;
  return length;
}

function isContainer(json: string): boolean {
  return json.startsWith("[") || json.startsWith("{");
}

/** Where each item of a list, or each `"key":value` of an object, starts and ends. */
function* members(json: string): Generator<[start: number, end: number]> {
  let start = 1;
  let depth = 0;
  for (let at = 1; at < json.length - 1; at++) {
    const character = json[at];
    if (character === '"') at = stringEnd(json, at) - 1;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "," && depth === 0) {
      yield [start, at];
      start = at + 1;
    }
  }
  if (start < json.length - 1) yield [start, json.length - 1];
}

/** The position just past the string that opens at `start`. */
function stringEnd(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === "\\" ? 2 : 1;
  return at + 1;
}
