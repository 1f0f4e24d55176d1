import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { boxwright, launch } from "../support/command-line.ts";
import { useServer } from "../support/server.ts";
import { addTenant } from "../support/tenants.ts";
import { scratchFolder, stranger } from "./serving.ts";

const server = useServer();
const variables = () => ({ BOXWRIGHT_URL: server.url, BOXWRIGHT_TOKEN: server.operator.token });
const cli = (words, input = "") => boxwright(words, { env: variables(), input });

describe("a generated command", () => {
  test("takes required arguments in order, and shows a new token whole", async () => {
    const { account } = await addTenant(server);
    const words = ["auth", "service-accounts", "create", "--account-id", account.id, "Reader"];
    const token = /^token +(\S+)$/m.exec((await cli(words)).stdout)[1];
    expect((await server.as(token).call("auth.whoami")).name).toBe("Reader");
  });

  test("repeats no write under one idempotency key", async () => {
    const words = ["clients", "add", "Once", "--idempotency-key", "first try", "--json"];
    const first = await cli(words);
    expect(first.code).toBe(0);
    expect(await cli(words)).toEqual(first);
  });

  test.each([
    [["accounts", "get"], 2, "--account-id is required"],
    [["accounts", "get", ""], 2, "--account-id must not be empty"],
    [["accounts", "get", "a", "--account-id", "b"], 2, "both in order and as a flag"],
    [["accounts", "list", "--status", "a", "--status", "b"], 2, "given twice"],
    [["accounts", "list", "--stats", "a"], 2, "Did you mean --status?"],
    [["accounts", "list", "--page", "two"], 2, "--page must be a number"],
    [["accounts", "lst"], 2, "Did you mean list?"],
    [["accounts", "import-csv", "absent.csv"], 2, "no such file"],
    [["accounts", "list", "--page", "0"], 1, "page: must be 1 or more"],
  ])("%j ends with %i", async (words, code, cause) => {
    expect(await cli(words)).toEqual({ code, stdout: "", stderr: expect.stringContaining(cause) });
  });

  test("sends a file's bytes as they are, beside the other arguments", async () => {
    const file = join(scratchFolder(), "accounts.csv");
    writeFileSync(file, "\ufeffClient;Name;Status\r\nMüller;Süd;active\r\nMüller;Nord;lost\r\n");
    const words = ["accounts", "import-csv", "--csv", file];
    expect(await cli(words)).toMatchObject({ code: 1, stderr: expect.stringMatching(/line 3/) });
    expect((await cli([...words, "--on-error", "skip"])).stdout).toMatch(/^created +1$/m);

    writeFileSync(file, "client,name\nMüller,West\n", "latin1");
    expect((await cli(words)).stderr).toContain("UTF-8");
  });

  test("exports to stdout or a file, and a broken download leaves the file as it was", async () => {
    await addTenant(server, "Zoë");
    const { csv } = await server.operator.call("accounts.export_csv");
    const folder = scratchFolder();
    const words = ["accounts", "export-csv", "--output", join(folder, "out.csv")];
    expect((await cli(words.slice(0, 2))).stdout).toBe(csv);
    expect((await cli(words)).code).toBe(0);

    const { url } = await stranger((_, reply) => reply.write("client", () => reply.destroy()));
    const broken = await boxwright(words, { env: { ...variables(), BOXWRIGHT_URL: url } });
    expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining("No complete") });
    expect(readdirSync(folder)).toEqual(["out.csv"]);
    expect(readFileSync(join(folder, "out.csv"), "utf8")).toBe(csv);
  });

  test.each(["list", "export-csv"])("%s is quiet when its reader has gone", async (word) => {
    const { child, ended } = launch(["accounts", word], { env: variables() });
    child.stdout.destroy();
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });

  test("loads none of the server's libraries", async () => {
    const env = { ...variables(), NODE_DEBUG: "esm" };
    const { stderr } = await boxwright(["accounts", "list"], { env });
    const loaded = new Set(stderr.match(/(?<=file:\S+\/node_modules\/)[\w@-]+(?=\/)/g));
    expect([...loaded]).toContain("commander");
    expect([...loaded].filter((name) => /zod|kysely|fastify|pino/.test(name))).toEqual([]);
  });
});

describe("run", () => {
  const FAILING = 'clients.add(name="Half done")\nprint("so far")\n1 / 0';

  test("takes a program as an argument, a file or stdin", async () => {
    const file = join(scratchFolder(), "program.py");
    writeFileSync(file, "6 * 7");
    const runs = [cli(["run", "6 * 7"]), cli(["run", "--file", file]), cli(["run"], "6 * 7")];
    for (const run of runs) expect(await run).toEqual({ code: 0, stdout: "42\n", stderr: "" });
    expect((await cli(["run"])).code).toBe(2);
    expect((await cli(["run", "1", "--atomic", "--dry-run"])).code).toBe(2);
  });

  test.each([
    ["--atomic", /Rolled back: 1 write\n.*\nNo write was committed/],
    ["--dry-run", /No write was committed/],
    ["--max-deletes=60", /Committed: 1 write\n {2}clients.add {"id"/],
  ])("with %s, a failure says what became of the writes", async (flag, account) => {
    const { code, stdout, stderr } = await cli(["run", FAILING, flag]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "so far\n" });
    expect(stderr).toContain("line 3: ZeroDivisionError");
    expect(stderr).toMatch(account);
  });

  test("keeps variables in a session, and gives the exact reply as JSON", async () => {
    await cli(["run", "n = 5", "--session-id", "s"]);
    const { stdout } = await cli(["run", "n + 1", "--session-id", "s", "--json"]);
    expect(JSON.parse(stdout)).toMatchObject({ status: "completed", result: { last_value: 6 } });
  });

  test.each([[[]], [["--json"]]])("keeps big integers and floats exact with %j", async (flags) => {
    const { stdout } = await cli(["run", "[2 ** 70 + 1, 2.0]", ...flags]);
    expect(stdout).toMatch(/1180591620717411303425,\s*2\.0/);
  });
});
