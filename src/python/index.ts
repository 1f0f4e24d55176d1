export { createInterpreter } from "./interpreter.ts";
export { literalCall } from "./literal-call.ts";
