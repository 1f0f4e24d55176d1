import stringify from "json-stringify-pretty-compact";
import type { CatalogFunction } from "../../src/catalog/declare.ts";
import { explain } from "../../src/catalog/explain.ts";
import { catalog } from "../../src/functions/index.ts";
import {
  fieldTables,
  groupsOf,
  INTRODUCTION,
  propertyTable,
} from "../../src/server/docs/outline.ts";
import { withExampleServer } from "./example-server.ts";
import { markdownTable, prose } from "./markdown.ts";
import { type Examples, type Exchange, recordExamples } from "./record.ts";

const NOTICE = "<!-- Written by `npm run docs` from the declarations in src/functions. -->";

const ABOUT_EXAMPLES = `[The API page](../api.md) has the rules that all functions share, and a server shows this
reference at \`/docs\`.

The examples are the replies of a real server. Ids and times in them are stand-ins, and a word in
angle brackets takes the place of a secret or other random text. An A2A example shows the data parts
of the messages on \`/rpc\`; \`POST /v1/execute\` takes and gives the same objects bare.`;

/** The text of each page, by file name. */
export function referencePages(): Promise<Map<string, string>> {
  return withExampleServer(async (server) => {
    const pages = new Map([["README.md", indexPage()]]);
    for (const [group, functions] of groupsOf(catalog)) {
      const blocks = [`# ${group}`, "[All functions](README.md)", summaryTable(functions, "")];
      for (const fn of functions) blocks.push(...section(fn, await recordExamples(fn, server)));
      pages.set(fileOf(group), page(blocks));
    }
    return pages;
  });
}

function indexPage(): string {
  const groups = groupsOf(catalog).flatMap(([group, functions]) => [
    `## [${group}](${fileOf(group)})`,
    summaryTable(functions, fileOf(group)),
  ]);
  return page(["# Function reference", INTRODUCTION, ABOUT_EXAMPLES, ...groups]);
}

function page(blocks: string[]): string {
  return `${[NOTICE, ...blocks].join("\n\n")}\n`;
}

function fileOf(group: string): string {
  return `${group.replace(/[._]/g, "-")}.md`;
}

function summaryTable(functions: CatalogFunction[], file: string): string {
  const rows = functions.map(({ name, summary }) => [
    `[\`${name}\`](${file}#${name.replaceAll(".", "")})`,
    summary,
  ]);
  return markdownTable({ header: ["Function", "Does"], rows });
}

function section(fn: CatalogFunction, { a2a, mcp }: Examples): string[] {
  return [
    `## ${fn.name}`,
    prose(fn.notes ? `${fn.summary} ${fn.notes}` : fn.summary),
    fenced("text", explain(fn).signature),
    markdownTable(propertyTable(fn)),
    ...fieldTables(fn).flatMap(([title, table]) => [`### ${title}`, markdownTable(table)]),
    ...example("A2A example", a2a),
    ...example("MCP example", mcp),
  ];
}

function example(title: string, { request, reply }: Exchange): string[] {
  const messages = [request, reply].map((json) =>
    fenced("json", stringify(json, { maxLength: 120 })),
  );
  return [`<details><summary>${title}: request and reply</summary>`, ...messages, "</details>"];
}

function fenced(language: string, text: string): string {
  return `\`\`\`${language}\n${text}\n\`\`\``;
}
