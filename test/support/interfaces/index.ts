import { restClient } from "./rest.ts";

/**
 * Every way to call a function. Each takes `(url, token)` and gives, perhaps as a promise,
 * `{ call(name, values), close?() }`, where `call` returns the result or throws a `Refusal`.
 */
export const INTERFACES = {
  REST: restClient,
};
