import { hash } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { catalog } from "../../src/functions/index.ts";
import { html } from "../../src/server/docs/html.ts";
import { startTestServer } from "../support/server.ts";

const server = await startTestServer();
afterAll(server.close);

const response = await fetch(`${server.url}/docs`);
const page = await response.text();

test("shows every function without a token, and each link within it has a target", () => {
  expect(response.headers.get("content-type")).toBe("text/html; charset=utf-8");
  const targets = page.match(/(?<= id=")[^"]+/g);
  expect(targets).toEqual(expect.arrayContaining(catalog.functions.map((fn) => fn.name)));
  expect(targets).toEqual(expect.arrayContaining(page.match(/(?<=href="#)[^"]+/g)));
});

test("its policy allows its one style, and it loads nothing", () => {
  const [, style] = /<style>(.*)<\/style>/s.exec(page);
  expect(response.headers.get("content-security-policy")).toContain(
    `default-src 'none'; style-src 'sha256-${hash("sha256", style, "base64")}';`,
  );
  expect(page).not.toMatch(/<script|<link| src=| style=|url\(|@import/);
});

test("text stays text", () => {
  const text = `<b class="x">&'`;
  expect(html`<p>${[text, html`<br>`, undefined]}</p>`.markup).toBe(
    "<p>&#60;b class=&#34;x&#34;&#62;&#38;&#39;<br></p>",
  );
});
