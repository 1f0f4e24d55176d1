/** The subclass of `ApiError` that a failed host call raises, by its code. */
export const FAILURE_CLASSES: ReadonlyMap<string, string> = new Map([
  ["not_found", "NotFoundError"],
  ["permission_denied", "PermissionDeniedError"],
  ["invalid_argument", "InvalidArgumentError"],
  ["conflict", "ConflictError"],
]);
