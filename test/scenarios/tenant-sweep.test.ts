import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { ExampleCustomer, fillExample, placeholdersOf } from "../../scripts/examples/customer.ts";
import { NO_SMTP } from "../../scripts/examples/dead-ends.ts";
import { addOwner } from "../../scripts/examples/owner.ts";
import { CsvFile } from "../../src/catalog/csv-export.ts";
import { catalog } from "../../src/functions/index.ts";
import { dump } from "../support/database.ts";
import { useServer } from "../support/server.ts";

// Knows no function by name: each one's example says how to call it and what must exist first.

const server = useServer({ mailHost: "mail.boxwright.test", smtpUrl: NO_SMTP });

async function customerReadyFor(fn, role) {
  const name = `${role}-${randomUUID().slice(0, 8)}`;
  const customer = await ExampleCustomer.create(catalog, server.operator.call, name);
  const token = await addOwner(server.runtime.store, customer, fn);
  const own = await customer.argumentsFor(fn);
  return { values: customer.values, own, owner: server.as(token) };
}

/** Every mix that has at least one of the victim's values, the rest being the intruder's own. */
function mixes(names) {
  return Array.from({ length: 2 ** names.length - 1 }, (_, mask) =>
    names.filter((_, bit) => (mask + 1) & (1 << bit)),
  );
}

/** The same shape as a real value, naming nothing. */
function lookalike(value) {
  return value.includes("victim-") ? value.replace("victim-", "nobody-") : randomUUID();
}

async function outcomeOf(call) {
  try {
    return { result: await call };
  } catch ({ code, message, hint }) {
    return { code, message, hint };
  }
}

/** Rows that change by themselves, or that record the refusal. */
const UNWATCHED = ["audit_events", "jobs"];

async function rowsOf(victim) {
  const ids = [...victim.values.values()].filter((value) => !value.includes("victim-"));
  return Object.entries(await dump(server))
    .filter(([table]) => !UNWATCHED.includes(table))
    .flatMap(([table, rows]) => rows.map(({ last_used_at, ...row }) => table + JSON.stringify(row)))
    .filter((row) => ids.some((id) => row.includes(id)))
    .sort();
}

describe("one tenant calling with another's ids", () => {
  test.each(catalog.functions.map((fn) => [fn.name, fn]))("%s", async (name, fn) => {
    const victim = await customerReadyFor(fn, "victim");
    const intruder = await customerReadyFor(fn, "intruder");
    const before = await rowsOf(victim);
    expect(before).not.toEqual([]);

    const swappable = placeholdersOf(fn).filter((placeholder) => placeholder !== "customer");
    for (const stolen of [...mixes(swappable), []]) {
      const withValues = (pick) =>
        new Map([...intruder.values, ...stolen.map((key) => [key, pick(victim.values.get(key))])]);
      const sent = fillExample(fn, withValues(String));
      const outcome = await outcomeOf(intruder.owner.call(name, sent));

      expect(outcome.code).not.toBe("internal");
      const unsent = [...victim.values.values()].filter((v) => !JSON.stringify(sent).includes(v));
      for (const secret of unsent) expect(JSON.stringify(outcome)).not.toContain(secret);
      if (stolen.length > 0) {
        const absent = await outcomeOf(
          intruder.owner.call(name, fillExample(fn, withValues(lookalike))),
        );
        expect(outcome.code, `with ${stolen}`).toBe(absent.code);
        if (!fn.writes && !outcome.code) expect(outcome.result).toEqual(absent.result);
      }
    }
    expect(await rowsOf(victim)).toEqual(before);

    const rightful = fn.access.permission === "super_admin" ? server.operator : victim.owner;
    const result = await rightful.call(name, victim.own);
    if (fn.output === CsvFile) expect(result.csv).toContain("\r\n");
    else expect(fn.output.safeParse(result).error).toBeUndefined();
  });
});
