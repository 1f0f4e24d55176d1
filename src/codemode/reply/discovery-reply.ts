import { cutJson, fits } from "./cut-json.ts";

const TRUNCATED_BYTES = 200;

/** `{functions: [...]}` as JSON of at most `room` bytes. Summaries go first, then the tail. */
export function discoveryReply(answer: unknown, room: number): string {
  const whole = JSON.stringify(answer);
  if (fits(whole, room)) return whole;
  const terse = JSON.stringify(answer, (key, value) => (key === "summary" ? undefined : value));
  const { json, fullSize } = cutJson(terse, room - TRUNCATED_BYTES);
  const missing = fullSize ? "Summaries and the last functions" : "Summaries";
  const truncated = {
    bytes: Buffer.byteLength(whole),
    hint: `${missing} were left out to fit. Give a query, or fewer names.`,
  };
  return `${json.slice(0, -1)},"truncated":${JSON.stringify(truncated)}}`;
}
