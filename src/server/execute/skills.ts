import type { FastifyReply } from "fastify";
import type { Origin } from "../../catalog/call.ts";
import type { Reply } from "../../codemode/code-mode.ts";
import { type Discovery, explainSome, list } from "../../codemode/discovery.ts";
import { discoveryReply } from "../../codemode/reply/discovery-reply.ts";
import { interrupted } from "../../codemode/stops.ts";
import { ApiError } from "../../errors/api-error.ts";
import type { Dependencies } from "../dependencies.ts";
import { logFault } from "../problems.ts";

/** The three things that an agent can ask, on behalf of one HTTP request. */
export class Skills {
  readonly #dependencies: Dependencies;
  readonly #origin: Origin;
  readonly #reply: FastifyReply;
  readonly #replyBytes: number;
  #abandoned: AbortSignal | undefined;
  #overload: ApiError | undefined;

  constructor(
    dependencies: Dependencies,
    reply: FastifyReply,
    via: Origin["via"],
    replyBytes: number,
  ) {
    this.#dependencies = dependencies;
    this.#origin = { caller: reply.request.caller, requestId: reply.request.id, via };
    this.#reply = reply;
    this.#replyBytes = replyBytes;
  }

  execute(request: unknown, { isSessionMadeUp = false } = {}): Promise<Reply> {
    const { caller, requestId, via } = this.#origin;
    return this.#dependencies.codeMode.execute(request, {
      caller,
      requestId,
      via,
      replyBytes: this.#replyBytes,
      isSessionMadeUp,
      abandoned: () => this.#disconnection(),
      logFault: (error) => this.#logFault(error),
    });
  }

  list(input: unknown): Promise<Reply> {
    return this.#discover(list, input);
  }

  explain(input: unknown): Promise<Reply> {
    return this.#discover(explainSome, input);
  }

  /** A refusal as a reply that a model can read and act on. */
  refusal(error: unknown, requestId: unknown): Reply {
    const refusal = ApiError.from(error);
    const { code, message, hint } = refusal;
    if (refusal.retryAfterSeconds) this.#overload = refusal;
    else if (code === "internal") this.#logFault(error);
    const request_id =
      typeof requestId === "string" ? requestId.slice(0, 255) : this.#origin.requestId;
    const json = JSON.stringify({ request_id, status: "failed", error: { code, message, hint } });
    return { json, failed: true };
  }

  /** A refusal that only waiting can cure goes out as an HTTP status, with `Retry-After`. */
  throwIfOverloaded(): void {
    if (this.#overload) throw this.#overload;
  }

  async #discover(discovery: Discovery, input: unknown): Promise<Reply> {
    const answer = await discovery.run(this.#dependencies.runtime, this.#origin, input);
    return { json: discoveryReply(answer, this.#replyBytes), failed: false };
  }

  #disconnection(): AbortSignal {
    if (this.#abandoned) return this.#abandoned;
    const controller = new AbortController();
    const response = this.#reply.raw;
    const abortIfUnanswered = () => {
      if (!response.writableEnded) controller.abort(interrupted("The caller disconnected."));
    };
    if (response.destroyed) abortIfUnanswered();
    else response.once("close", abortIfUnanswered);
    this.#abandoned = controller.signal;
    return controller.signal;
  }

  #logFault(error: unknown): void {
    logFault(this.#reply.request, error, "A program met a fault.");
  }
}
