import type { Catalog } from "../../catalog/catalog.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { withoutSecrets } from "../../catalog/secrets.ts";
import { type CallRecord, NO_VALUE, type Report } from "../reply/report.ts";

const WITHHELD = "Withheld, since the program handled a secret.";

/** A program can copy a secret into its value, its output or any message, so none of them stays. */
export function recordOfWrites(report: Report, catalog: Catalog): Report {
  const { requestId, calls, error, variablesNotKept } = report;
  return {
    requestId,
    isBrief: true,
    value: NO_VALUE,
    stdout: "",
    calls: calls.map((call) => withholdSecrets(call, catalog.find(call.name))),
    error: error && { ...error, message: WITHHELD, hint: undefined },
    variablesNotKept,
    secretsWithheld: true,
  };
}

export function withholdSecrets(call: CallRecord, fn: CatalogFunction | undefined): CallRecord {
  const { index, name, isWrite, status, summaryJson, errorJson } = call;
  return {
    index,
    name,
    isWrite,
    status,
    summaryJson: fn && summaryJson && JSON.stringify(withoutSecrets(fn, JSON.parse(summaryJson))),
    errorJson: errorJson && JSON.stringify({ code: JSON.parse(errorJson).code, message: WITHHELD }),
  };
}
