import {
  type CallToolRequest,
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type RequestId,
  type Tool,
} from "@modelcontextprotocol/server";
import type { Reply } from "../../codemode/code-mode.ts";
import type { Skills } from "../execute/skills.ts";

/** MCP clients cut a longer text, and so break its JSON. */
export const REPLY_BYTES = 24_000;

const EXECUTE = `Run a Python 3.11 program that manages mail accounts, domains, mailboxes and access.
Find functions with hybridbox_functions_list. Call them by dotted name, with no import:
  rows = paginate(accounts.list, status="active")  # every page, as one list
  [a.name for a in rows if a.client.name == "Acme"]
The last expression is the answer, and print() is kept. Loop, filter and count in the program: replies are cut at 24 KB.
Results are dicts (a["id"] or a.id). A list function returns one page: {items, page, page_size, total}.
Do not name a variable after a function group, such as accounts or domains.
A failed call raises ApiError (.code): NotFoundError, PermissionDeniedError, InvalidArgumentError, ConflictError.
json, re, math, datetime, collections, itertools, csv and the like can be imported. No files or network.
Each write commits at once unless mode says otherwise, and the reply lists them even if the program fails. Try risky changes with dry_run first.`;

/** Written out by hand: some clients reject the references and unions that generated schemas hold. */
export const TOOLS: Tool[] = [
  {
    name: "hybridbox_execute",
    description: EXECUTE,
    inputSchema: {
      type: "object",
      properties: {
        code: { type: "string", description: "The program" },
        mode: {
          type: "string",
          enum: ["sequential", "atomic", "dry_run"],
          description: "atomic: all writes or none. dry_run: run, then roll back",
        },
        session_id: { type: "string", description: "Any name; keeps variables for later programs" },
        idempotency_key: {
          type: "string",
          description: "A repeat with the same key gets the first reply and writes nothing",
        },
        responses: {
          type: "string",
          enum: ["all", "brief"],
          description: "List every call, or only writes and failures",
        },
        max_deletes: {
          type: "integer",
          description: "Raises the limit on deletes, revokes and password resets",
        },
      },
      required: ["code"],
    },
    annotations: { readOnlyHint: false, destructiveHint: true },
  },
  {
    name: "hybridbox_functions_list",
    description: "List the functions that your programs may call, with signatures. Start here.",
    inputSchema: {
      type: "object",
      properties: { query: { type: "string", description: "Words to search for, such as alias" } },
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: "hybridbox_functions_explain",
    description: "Show the arguments, result fields, permission and examples of functions.",
    inputSchema: {
      type: "object",
      properties: {
        names: {
          type: "array",
          items: { type: "string" },
          description: 'Such as ["accounts.get"]',
        },
      },
      required: ["names"],
    },
    annotations: { readOnlyHint: true },
  },
];

type Run = (skills: Skills, input: object, requestId: string) => Promise<Reply>;

const RUNS = new Map<unknown, Run>([
  ["hybridbox_execute", (skills, input, request_id) => skills.execute({ ...input, request_id })],
  ["hybridbox_functions_list", (skills, input) => skills.list(input)],
  ["hybridbox_functions_explain", (skills, input) => skills.explain(input)],
]);

export function isTool(name: unknown): boolean {
  return RUNS.has(name);
}

/** Everything is in the one text block, since some clients drop structured content on errors. */
export async function callTool(
  skills: Skills,
  { name, arguments: input = {} }: CallToolRequest["params"],
  id: RequestId,
): Promise<CallToolResult> {
  const run = RUNS.get(name);
  if (!run) {
    const message = `No tool has that name. The tools are ${[...RUNS.keys()].join(", ")}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const { json, failed } = await run(skills, input, String(id)).catch((error) =>
    skills.refusal(error, String(id)),
  );
  return { content: [{ type: "text", text: json }], isError: failed };
}
