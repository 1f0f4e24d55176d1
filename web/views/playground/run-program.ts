import { indentJson, memberText } from "../../../src/text/json-text.ts";
import { type Input, send } from "../../api/call.ts";
import { ACCESS, type ExecuteReply } from "../../api/catalog.generated.ts";
import type { FunctionName } from "../../api/permissions.ts";

type Program = Input<"execute">;

export interface Run extends Program {
  reply: ExecuteReply;
  /** Laid out from the reply's own text, since parsing would round a big integer. */
  value: string;
}

export async function runProgram(program: Program): Promise<Run> {
  const text = await (await send("execute", { ...program, responses: "all" })).text();
  const value = indentJson(memberText(text, "last_value"));
  return { ...program, reply: JSON.parse(text), value };
}

/** How often it called each function that writes. */
export function writesOf({ reply }: Run): [name: string, count: number][] {
  // A reply that was cut short lists only some calls, but then counts them all.
  const counts = reply.call_counts ?? countByName(reply.responses);
  return Object.entries(counts).filter(([name]) => ACCESS[name as FunctionName]?.writes);
}

function countByName(calls: ExecuteReply["responses"]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const { function: name } of calls) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}
