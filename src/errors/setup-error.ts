/** Something the operator must put right before a command can run. Shown without a stack. */
export class SetupError extends Error {}
