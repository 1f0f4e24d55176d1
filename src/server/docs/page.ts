import { hash } from "node:crypto";
import { type Catalog, routeOf } from "../../catalog/catalog.ts";
import type { CatalogFunction } from "../../catalog/declare.ts";
import { explain } from "../../catalog/explain.ts";
import { VERSION } from "../../version.ts";
import { ENDPOINTS } from "./endpoints.ts";
import { type Html, html } from "./html.ts";
import {
  type Cell,
  fieldTables,
  groupsOf,
  INTRODUCTION,
  propertyTable,
  type Table,
} from "./outline.ts";
import { STYLE } from "./style.ts";

export interface Page {
  readonly html: string;
  /** A content security policy that allows the page's own style and nothing else. */
  readonly policy: string;
}

const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash("sha256", STYLE, "base64")}'`,
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

export function referencePage(catalog: Catalog, publicUrl: string): Page {
  const groups = groupsOf(catalog);
  const sections = groups.map(
    ([group, functions]) => html`<h2 id="${group}">${group}</h2>${functions.map(article)}`,
  );
  const page = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Boxwright API reference</title>
<style>${{ markup: STYLE }}</style>
</head>
<body>
<nav aria-label="Functions">
<a class="brand" href="#top">Boxwright <small>${VERSION}</small></a>
${groups.map(([group, functions]) => menu(group, functions))}
</nav>
<main id="top">${overview(publicUrl)}${sections}</main>
</body>
</html>`;
  return { html: page.markup, policy: POLICY };
}

function menu(group: string, functions: CatalogFunction[]): Html {
  const links = functions.map(
    ({ name }) => html`<li><a href="#${name}">${name.slice(group.length + 1)}</a></li>`,
  );
  return html`<a class="group" href="#${group}">${group}</a><ul>${links}</ul>`;
}

function overview(publicUrl: string): Html {
  const rows = ENDPOINTS.map(({ route, open, summary }) => [
    { code: route },
    open ? "no" : "yes",
    summary,
  ]);
  return html`<h1>API reference</h1>
<p>${INTRODUCTION} The same API is described in
<a href="${publicUrl}/openapi.json">OpenAPI 3.1</a>.</p>
<pre>curl -H "Authorization: Bearer $BOXWRIGHT_TOKEN" ${publicUrl}/v1/public/accounts</pre>
<p>An error is an RFC 9457 problem with a <code>code</code>, a <code>detail</code> and often a
<code>hint</code>. Send an <code>Idempotency-Key</code> header to make a write safe to repeat.
In the examples, <code>&lt;name&gt;</code> stands for a value of your own.</p>
${table({ header: ["Endpoint", "Token", "Purpose"], rows })}`;
}

function article(fn: CatalogFunction): Html {
  const { name, summary, notes, signature, examples } = explain(fn);
  const { method } = routeOf(fn);
  return html`<article id="${name}">
<h3><a href="#${name}">${name}</a> <span class="method ${method}">${method}</span></h3>
<p>${summary} ${notes}</p>
<pre>${signature}</pre>
${table(propertyTable(fn))}
${fieldTables(fn).map(([title, fields]) => html`<h4>${title}</h4>${table(fields)}`)}
<h4>Example</h4>
${examples.map(({ code }) => html`<pre>${code}</pre>`)}
</article>`;
}

function table({ header, rows }: Table): Html {
  const head = header.map((title) => html`<th scope="col">${title}</th>`);
  const body = rows.map((row) => html`<tr>${row.map(cell)}</tr>`);
  return html`<div class="table"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function cell(content: Cell): Html {
  return html`<td>${typeof content === "string" ? content : html`<code>${content.code}</code>`}</td>`;
}
