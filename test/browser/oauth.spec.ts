import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import * as current from "@modelcontextprotocol/client";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { addTenant } from "../support/tenants.ts";
import { expect, test } from "./support/fixtures.ts";

const SDKS = { 1: { Client, StreamableHTTPClientTransport, UnauthorizedError }, 2: current };
const PASSWORD = "correct horse battery staple";

/** What a desktop app gives the SDK: somewhere to keep things, and a browser to open. */
function desktopApp(redirectUrl, page) {
  const kept = {};
  const slot = (read, save) => ({
    [read]: () => kept[read],
    [save]: (value) => Object.assign(kept, { [read]: value }),
  });
  return {
    redirectUrl,
    clientMetadata: {
      client_name: "Desk Assistant",
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: "none",
    },
    ...slot("clientInformation", "saveClientInformation"),
    ...slot("tokens", "saveTokens"),
    ...slot("codeVerifier", "saveCodeVerifier"),
    ...slot("discoveryState", "saveDiscoveryState"),
    invalidateCredentials: () => Object.assign(kept, { tokens: undefined }),
    redirectToAuthorization: (url) => page.goto(url.href),
  };
}

async function ownerOfTwoAccounts(server) {
  const email = `ann.${randomUUID().slice(0, 8)}@agency.test`;
  const { id } = await server.operator.call("users.add", { email, password: PASSWORD });
  for (const name of ["Northwind", "Southbank"]) {
    const { account } = await addTenant(server, name);
    const grant = { grant_kind: "account_owner", subject_type: "user", subject_id: id };
    await server.operator.call("auth.authorizations.grant", { account_id: account.id, ...grant });
  }
  return email;
}

const listener = createServer((_, response) => response.end("Connected."));
test.beforeAll(() => once(listener.listen(0, "127.0.0.1"), "listening"));
test.afterAll(() => listener.close());

for (const [version, sdk] of Object.entries(SDKS)) {
  test(`MCP client ${version} signs in, calls a tool, refreshes and is cut off`, async ({
    server,
    page,
  }) => {
    const app = desktopApp(`http://127.0.0.1:${listener.address().port}/callback`, page);
    const transport = () =>
      new sdk.StreamableHTTPClientTransport(new URL("/mcp", server.url), { authProvider: app });
    const newClient = () => new sdk.Client({ name: "desk", version: "1" });
    const first = transport();
    await expect(newClient().connect(first)).rejects.toThrow(sdk.UnauthorizedError);

    await page.getByLabel("Email").fill(await ownerOfTwoAccounts(server));
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.getByRole("heading")).toHaveText("Connect Desk Assistant?");
    await expect(page.getByLabel("Southbank")).toBeHidden();
    await page.getByLabel("Only the accounts I choose").check();
    await page.getByLabel("Southbank").check();
    await page.getByRole("button", { name: "Allow" }).click();
    await expect(page.getByText("Connected.")).toBeVisible();
    const { searchParams } = new URL(page.url());
    await first.finishAuth(searchParams.get("code"), searchParams.get("iss"));

    const client = newClient();
    await client.connect(transport());
    const listAccounts = async () => {
      const call = { name: "hybridbox_execute", arguments: { code: "accounts.list()" } };
      return (await client.callTool(call)).content[0].text;
    };
    const listed = await listAccounts();
    expect(listed).toContain("Southbank");
    expect(listed).not.toContain("Northwind");

    // The client refreshes when its token is refused, as an expired one would be.
    const stale = app.tokens();
    app.saveTokens({ ...stale, access_token: "expired" });
    expect(await listAccounts()).toContain("Southbank");
    const { refresh_token: token } = app.tokens();
    expect(token).not.toBe(stale.refresh_token);

    const body = new URLSearchParams({ client_id: app.clientInformation().client_id, token });
    await fetch(`${server.url}/oauth/revoke`, { method: "POST", body });
    await expect(listAccounts()).rejects.toThrow(sdk.UnauthorizedError);
    await expect(page.getByRole("heading")).toHaveText("Sign in");
    await client.close();
  });
}
