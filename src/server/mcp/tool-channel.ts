import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  type MessageClassification,
  PerRequestHTTPServerTransport,
  type RequestId,
} from "@modelcontextprotocol/server";
import type { Skills } from "../execute/skills.ts";
import { mcpServer } from "./mcp-server.ts";
import { callTool } from "./tools.ts";

interface Pending {
  readonly id: RequestId;
  readonly skills: Skills;
  answer(response: JSONRPCMessage): void;
}

/**
 * Carries every caller's `tools/call` to one long-lived SDK server, which is several times as fast
 * as a server and a web `Response` for each. Callers cannot meet there: each call gets an id of
 * ours, and no other message, such as a cancellation, is let in.
 */
export class ToolChannel extends PerRequestHTTPServerTransport {
  readonly #classification: MessageClassification;
  readonly #pending = new Map<unknown, Pending>();
  #lastId = 0;

  static async open(classification: MessageClassification): Promise<ToolChannel> {
    const channel = new ToolChannel(classification);
    const server = mcpServer((params, ourId) => {
      const pending = channel.#pending.get(ourId);
      if (!pending) throw new Error("A tool was called outside a request.");
      return callTool(pending.skills, params, pending.id);
    });
    await server.connect(channel);
    return channel;
  }

  private constructor(classification: MessageClassification) {
    super({ classification });
    this.#classification = classification;
  }

  call(request: JSONRPCRequest, skills: Skills): Promise<JSONRPCMessage> {
    return new Promise((answer) => {
      const ourId = ++this.#lastId;
      this.#pending.set(ourId, { id: request.id, skills, answer });
      this.onmessage?.({ ...request, id: ourId }, { classification: this.#classification });
    });
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    if (!("id" in message)) return;
    const pending = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    pending?.answer({ ...message, id: pending.id });
  }
}
