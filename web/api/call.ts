import { restRequest } from "../../src/catalog/rest-request.ts";
import { type Calls, type Problem, ROUTES } from "./catalog.generated.ts";

export type CallName = keyof Calls;
export type Input<Name extends CallName> = Calls[Name]["input"];
export type Output<Name extends CallName> = Calls[Name]["output"];

/** The server's refusal of a call. */
class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof Refusal ? error.problem : undefined;
}

interface Options {
  signal?: AbortSignal;
  /** Only for exchanging a token for the cookie. */
  token?: string;
}

export async function call<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: Options,
): Promise<Output<Name>> {
  return (await send(name, input, options)).json();
}

/** The browser adds the session cookie, which no script can read. */
export async function send<Name extends CallName>(
  name: Name,
  input: Input<Name>,
  { signal, token }: Options = {},
): Promise<Response> {
  const { method, path, body } = restRequest(ROUTES[name], input);
  const headers = new Headers();
  if (body) headers.set("content-type", "application/json");
  if (token) headers.set("authorization", `Bearer ${token}`);
  const response = await fetch(path, { method, headers, body, signal }).catch((cause) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  if (response.ok) return response;
  if (response.headers.get("content-type")?.includes("problem+json")) {
    throw new Refusal(await response.json());
  }
  throw new Error(`The server answered with status ${response.status}.`);
}

/** For a link that downloads an export, which the browser then streams to disk. */
export function urlOf<Name extends CallName>(name: Name, input: Input<Name>): string {
  return restRequest(ROUTES[name], input).path;
}
