/** The running program's link to its host. */
import type { Host } from "../contract.ts";
import { PyList, PyRecord, perRun, state, type Value } from "../runtime/index.ts";

import { FailedCall } from "./api-errors.ts";
import { fromJson } from "./json.ts";

/** Carries what the host threw past every handler, to be thrown again as it was. */
export class HostInterruption {
  readonly thrown: unknown;

  constructor(thrown: unknown) {
    this.thrown = thrown;
  }
}

interface Connection {
  host?: Host;
  lastResult?: Value;
  /** The latest page that a call returned, for hints. */
  page?: PyRecord;
}

export const connection = perRun((): Connection => ({}));

export function isPage(value: Value): value is PyRecord {
  return value instanceof PyRecord && value.get("items") instanceof PyList;
}

export function withHost<Result>(use: (host: Host) => Result): Result {
  try {
    return use(connection().host as Host);
  } catch (thrown) {
    throw new HostInterruption(thrown);
  }
}

export function callHost(name: string, argumentsJson: string, allPages: boolean): Value {
  const answer = withHost((host) => host.call({ name, argumentsJson, allPages, line: state.line }));
  if ("failure" in answer) throw new FailedCall(answer.failure);
  const result = fromJson(JSON.parse(answer.resultJson));
  connection().lastResult = result;
  if (isPage(result)) connection().page = result;
  return result;
}
