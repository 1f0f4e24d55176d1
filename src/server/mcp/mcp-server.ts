import {
  type CallToolRequest,
  type CallToolResult,
  type RequestId,
  Server,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import { VERSION } from "../../version.ts";
import { TOOLS } from "./tools.ts";

/** The revision that dropped `initialize`: each request says what it speaks. */
export const MODERN_REVISION = "2026-07-28";

export function mcpServer(
  call: (params: CallToolRequest["params"], id: RequestId) => Promise<CallToolResult>,
): Server {
  const server = new Server(
    { name: "boxwright", version: VERSION },
    {
      capabilities: { tools: {} },
      supportedProtocolVersions: [...SUPPORTED_PROTOCOL_VERSIONS, MODERN_REVISION],
    },
  );
  server.setRequestHandler("tools/list", () => ({ tools: TOOLS }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => call(params, mcpReq.id));
  return server;
}
