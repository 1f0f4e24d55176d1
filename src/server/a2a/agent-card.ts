import { VERSION } from "../../version.ts";

const SKILLS = [
  {
    id: "functions.list",
    name: "List functions",
    description:
      'Lists the functions that you may call. Send the data part {"skill": "functions.list", "query"?: WORDS}.',
    tags: ["discovery"],
  },
  {
    id: "functions.explain",
    name: "Explain functions",
    description:
      'Gives arguments, results and examples. Send the data part {"skill": "functions.explain", "names": [NAME]}.',
    tags: ["discovery"],
  },
  {
    id: "execute",
    name: "Run a program",
    description:
      'Runs a Python program that calls those functions. Send it as a text part, or as the data part {"code": PROGRAM}.',
    tags: ["python", "mail"],
    examples: ['accounts.list(status="active")'],
  },
];

/** One card for both versions of A2A: each one's clients ignore the other's keys. */
export function agentCard(publicUrl: string): object {
  const url = `${publicUrl}/rpc`;
  return {
    name: "Boxwright",
    description: "Manages mail accounts, domains and mailboxes by running short Python programs.",
    version: VERSION,
    documentationUrl: `${publicUrl}/docs`,
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: ["application/json", "text/plain"],
    defaultOutputModes: ["application/json"],
    skills: SKILLS,
    securitySchemes: {
      bearer: { type: "http", scheme: "bearer", httpAuthSecurityScheme: { scheme: "bearer" } },
    },

    // A2A 1.0
    supportedInterfaces: ["1.0", "0.3"].map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],

    // A2A 0.3
    protocolVersion: "0.3.0",
    url,
    preferredTransport: "JSONRPC",
    security: [{ bearer: [] }],

    // Hybridbox's published keys
    functions_url: `${publicUrl}/v1/functions`,
    authentication: { type: "bearer" },
    bootstrap: {
      start_with: "message/send",
      session_url: `${publicUrl}/v1/sessions`,
      login_url: `${publicUrl}/v1/sessions/login`,
      execute_url: url,
      docs_url: `${publicUrl}/docs`,
    },
  };
}
