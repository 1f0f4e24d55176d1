import type { FastifyInstance } from "fastify";
import { isOperator } from "../../access/caller.ts";
import { ApiError } from "../../errors/api-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { expose, type Family, labelled } from "./expose.ts";
import type { RequestTimes } from "./request-times.ts";

export function registerMetrics(
  app: FastifyInstance,
  dependencies: Dependencies,
  times: RequestTimes,
): void {
  const options = { onRequest: dependencies.gate.admit, logLevel: "warn" } as const;
  app.get("/metrics", options, async (request, reply) => {
    if (!isOperator(request.caller)) {
      throw new ApiError("permission_denied", "Only the operator can read the metrics.");
    }
    const { type, text } = await expose([
      ...traffic(dependencies, times),
      ...sandboxes(dependencies),
      ...(await background(dependencies)),
      ...thisProcess(),
    ]);
    reply.type(type);
    return text;
  });
}

function traffic({ runtime }: Dependencies, times: RequestTimes): Family[] {
  return [
    {
      name: "boxwright_calls_total",
      type: "counter",
      help: "Calls of functions, by interface and outcome.",
      readings: runtime.calls.all(),
    },
    {
      name: "boxwright_request_duration_seconds",
      type: "histogram",
      help: "Time taken to answer HTTP requests.",
      readings: times.readings(),
    },
    {
      name: "boxwright_writes_waiting",
      type: "gauge",
      help: "Writes waiting for their turn at the database.",
      readings: [{ value: runtime.store.waitingWrites }],
    },
  ];
}

function sandboxes({ codeMode }: Dependencies): Family[] {
  const { idle, running, waiting, launched } = codeMode.figures();
  return [
    {
      name: "boxwright_sandboxes",
      type: "gauge",
      help: "Sandbox processes in the pool.",
      readings: labelled("state", Object.entries({ idle, running })),
    },
    {
      name: "boxwright_sandboxes_launched_total",
      type: "counter",
      help: "Sandbox processes started.",
      readings: [{ value: launched }],
    },
    {
      name: "boxwright_programs_waiting",
      type: "gauge",
      help: "Programs waiting for a sandbox.",
      readings: [{ value: waiting }],
    },
  ];
}

async function background({ jobs, cleanup }: Dependencies): Promise<Family[]> {
  return [
    {
      name: "boxwright_jobs",
      type: "gauge",
      help: "Jobs in the queue that all instances share.",
      readings: (await jobs.queued()).map(({ count, ...labels }) => ({ labels, value: count })),
    },
    {
      name: "boxwright_job_runs_total",
      type: "counter",
      help: "Attempts at jobs, by outcome.",
      readings: jobs.runs().map(({ count, ...labels }) => ({ labels, value: count })),
    },
    {
      name: "boxwright_expired_rows_deleted_total",
      type: "counter",
      help: "Expired rows deleted.",
      readings: labelled("table", cleanup.deleted),
    },
  ];
}

function thisProcess(): Family[] {
  const { user, system } = process.cpuUsage();
  return [
    {
      name: "process_resident_memory_bytes",
      type: "gauge",
      help: "Resident memory, without the sandboxes.",
      readings: [{ value: process.memoryUsage.rss() }],
    },
    {
      name: "process_cpu_seconds_total",
      type: "counter",
      help: "Processor time used, without the sandboxes.",
      readings: [{ value: (user + system) / 1e6 }],
    },
  ];
}
