import type { HostFailure } from "../contract.ts";
import { FAILURE_CLASSES } from "../failure-classes.ts";
import { exceptions, nativeType, PyException } from "../runtime/index.ts";

const ApiError = nativeType<PyException>("ApiError", exceptions.Exception);

const byCode = new Map(
  [...FAILURE_CLASSES].map(([code, name]) => {
    const type = nativeType(name, ApiError);
    type.members.set("code", code);
    return [code, type];
  }),
);

ApiError.members.set("code", null);

export const apiErrors = [ApiError, ...byCode.values()];

/** A host call's failure, as the program sees it. */
export class FailedCall extends PyException {
  readonly failure: HostFailure;

  constructor(failure: HostFailure) {
    super(byCode.get(failure.code) ?? ApiError, [failure.message]);
    this.failure = failure;
    this.hint = failure.hint;
    this.attributes = new Map([
      ["code", failure.code],
      ["message", failure.message],
      ["hint", failure.hint ?? null],
    ]);
  }
}
