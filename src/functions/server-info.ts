import { z } from "zod";
import { signedIn } from "../catalog/access-rules.ts";
import { query } from "../catalog/declare.ts";

export const serverInfo = query({
  name: "server.info",
  summary: "Give the addresses that agents and mail clients connect to.",
  route: "GET /v1/public/server",
  access: signedIn,
  input: z.strictObject({}),
  output: z
    .strictObject({
      mcp_url: z.string().describe("Where MCP clients connect"),
      mail_host: z.string().nullable().describe("The IMAP and SMTP server, if one is set"),
      can_send_mail: z.boolean().describe("Whether invitations and confirmations are mailed"),
    })
    .meta({ title: "ServerInfo" }),
  example: { arguments: {} },
  run: ({ services }) => ({
    mcp_url: `${services.publicUrl}/mcp`,
    mail_host: services.mailHost ?? null,
    can_send_mail: services.canSendMail,
  }),
});
