import { z } from "zod";
import { STATUS_BY_CODE } from "../../errors/api-error.ts";

// What the routes outside the catalog send and receive. These describe; they parse nothing.

export const Problem = z
  .looseObject({
    status: z.int(),
    title: z.string(),
    detail: z.string().describe("What went wrong, for a person or a model"),
    code: z.enum(Object.keys(STATUS_BY_CODE)),
    request_id: z.string().describe("Finds the request in the log and the audit trail"),
    hint: z.string().optional().describe("What to try instead"),
    errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  })
  .meta({ title: "Problem" });

const ProgramError = z
  .looseObject({
    code: z.string(),
    type: z.string().optional().describe("The Python exception class"),
    message: z.string(),
    line: z.int().nullish().describe("Where in the program it happened"),
    hint: z.string().optional(),
  })
  .meta({ title: "ProgramError" });

const CallEntry = z.looseObject({
  index: z.int(),
  function: z.string(),
  status: z.enum(["completed", "failed", "rolled_back", "simulated"]),
  result: z.unknown().optional(),
  error: ProgramError.optional(),
});

export const ExecuteReply = z
  .looseObject({
    request_id: z.string(),
    status: z.enum(["completed", "failed"]),
    result: z.object({ last_value: z.unknown(), stdout: z.string().optional() }),
    responses: z.array(CallEntry).describe("The calls that the program made, in order"),
    complexity_score: z.int().describe("How many calls it made"),
    call_counts: z.record(z.string(), z.int()).optional(),
    error: ProgramError.optional(),
    variables_not_kept: z.array(z.string()).optional(),
    truncated: z.looseObject({}).optional().describe("What a reply that was too long lacks"),
  })
  .meta({ title: "ExecuteReply" });

export const JsonRpc = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.looseObject({}).optional(),
});

const Summary = z.object({ name: z.string(), signature: z.string(), summary: z.string() });

export const FunctionList = z
  .object({ functions: z.array(Summary) })
  .meta({ title: "FunctionList" });

const Field = z
  .object({ name: z.string(), type: z.string(), required: z.boolean(), description: z.string() })
  .meta({ title: "FunctionField" });

export const Explanation = Summary.extend({
  notes: z.string().optional(),
  permission: z.string().nullable(),
  auth_required: z.boolean(),
  execution_mode: z.string(),
  capability: z.string().nullable(),
  resource_type: z.string().nullable(),
  resource_id_field: z.string().nullable(),
  route: z.string(),
  arguments: z.array(Field),
  returns: z.array(Field),
  examples: z.array(z.object({ code: z.string() })),
}).meta({ title: "FunctionExplanation" });

export const Probe = z.object({ status: z.string() });
