import { randomUUID } from "node:crypto";
import { AgentCard, Message, Role, type SendMessageRequest } from "@a2a-js/sdk";
import {
  ContentTypeNotSupportedError,
  ExtendedAgentCardNotConfiguredError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { isRecord } from "../../catalog/parse-input.ts";
import type { Reply } from "../../codemode/code-mode.ts";
import { invalidArgument } from "../../errors/api-error.ts";
import type { Skills } from "../execute/skills.ts";

type Data = Record<string, unknown>;

/** Answers one A2A request. A message is answered by a message, so there are no tasks to store. */
export class Exchange implements A2ARequestHandler {
  readonly #skills: Skills;
  readonly #card: () => object;
  readonly #messageId = randomUUID();
  #reply: Reply | undefined;

  constructor(skills: Skills, card: () => object) {
    this.#skills = skills;
    this.#card = card;
  }

  async sendMessage({ message }: SendMessageRequest): Promise<Message> {
    if (!message) throw new RequestMalformedError("message is required.");
    const data = requestIn(message);
    const named = typeof data.session_id === "string" ? data.session_id : "";
    const given = message.contextId || named;
    const contextId = given || randomUUID();
    this.#reply = await this.#ask(data, contextId, !given).catch((error) =>
      this.#skills.refusal(error, data.request_id),
    );
    return Message.fromJSON({
      messageId: this.#messageId,
      contextId,
      role: Role.ROLE_AGENT,
      parts: [{ data: this.#placeholder, mediaType: "application/json" }],
    });
  }

  /** The SDK's response as text, with the reply spliced in: parsing it would round large integers. */
  serialize(response: unknown): string {
    const text = JSON.stringify(response);
    const reply = this.#reply;
    return reply ? text.replace(JSON.stringify(this.#placeholder), () => reply.json) : text;
  }

  get #placeholder(): Data {
    return { reply: this.#messageId };
  }

  async #ask(
    { skill, ...input }: Data,
    contextId: string,
    isSessionMadeUp: boolean,
  ): Promise<Reply> {
    switch (skill ?? "execute") {
      case "execute":
        return this.#skills.execute(
          { ...input, session_id: input.session_id ?? contextId },
          { isSessionMadeUp },
        );
      case "functions.list":
        return this.#skills.list(withoutLabels(input));
      case "functions.explain": {
        const { name, ...rest } = withoutLabels(input);
        return this.#skills.explain({ names: name, ...rest });
      }
      default:
        throw invalidArgument("skill", "must be execute, functions.list or functions.explain");
    }
  }

  async getAgentCard(): Promise<AgentCard> {
    return AgentCard.fromJSON(this.#card());
  }

  getAuthenticatedExtendedAgentCard = noExtendedCard;
  sendMessageStream = noStreams;
  resubscribe = noStreams;
  getTask = noSuchTask;
  cancelTask = noSuchTask;
  listTasks = noTasks;
  createTaskPushNotificationConfig = noPush;
  getTaskPushNotificationConfig = noPush;
  listTaskPushNotificationConfigs = noPush;
  deleteTaskPushNotificationConfig = noPush;
}

/** The data parts together. If they have no `code` or `skill`, the text parts are the program. */
function requestIn({ parts }: Message): Data {
  const texts: string[] = [];
  const records: Data[] = [];
  for (const { content } of parts) {
    if (content?.$case === "text") texts.push(content.value);
    if (content?.$case === "data" && isRecord(content.value)) records.push(content.value);
  }
  if (texts.length + records.length === 0) {
    const Refusal = parts.length > 0 ? ContentTypeNotSupportedError : RequestMalformedError;
    throw new Refusal(
      "Send a data part that holds the request, or a text part that holds a program.",
    );
  }

  const entries = records.flatMap(Object.entries);
  const data: Data = Object.fromEntries(entries);
  if (Object.keys(data).length < entries.length) {
    throw new RequestMalformedError("Two data parts have the same key.");
  }
  if (texts.length > 0 && !("code" in data || "skill" in data)) data.code = texts.join("\n");
  return data;
}

/** Clients put these on every data part, though only a program has a use for them. */
function withoutLabels({ request_id, session_id, ...input }: Data): Data {
  return input;
}

function noExtendedCard(): never {
  throw new ExtendedAgentCardNotConfiguredError();
}

function noStreams(): never {
  throw new UnsupportedOperationError("This agent does not stream. Send a message.");
}

function noSuchTask(): never {
  throw new TaskNotFoundError();
}

async function noTasks() {
  return { tasks: [], nextPageToken: "", pageSize: 0, totalSize: 0 };
}

function noPush(): never {
  throw new PushNotificationNotSupportedError();
}
