import { randomUUID } from "node:crypto";
import { SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { LegacyJsonRpcTransport } from "@a2a-js/sdk/compat/v0_3/client";
import { fetchAs, programClient } from "./programs.ts";

function clientOn(sender) {
  return programClient(async (data) => {
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ data }] };
    const answer = await sender.sendMessage(SendMessageRequest.fromJSON({ message }));
    return answer.parts[0].content.value;
  });
}

/** Finds the endpoint from the agent card. */
export async function a2aClient(url, token) {
  const transports = [new JsonRpcTransportFactory({ fetchImpl: fetchAs(token) })];
  return clientOn(await new ClientFactory({ transports }).createFromUrl(url));
}

export function legacyA2aClient(url, token) {
  return clientOn(
    new LegacyJsonRpcTransport({ endpoint: `${url}/rpc`, fetchImpl: fetchAs(token) }),
  );
}
