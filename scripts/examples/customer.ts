import type { Catalog } from "../../src/catalog/catalog.ts";
import type { CatalogFunction } from "../../src/catalog/declare.ts";

export type Arguments = Record<string, unknown>;
export type CallFunction = (name: string, values: Arguments) => Promise<unknown>;

const PLACEHOLDER = /<(\w+)>/g;

/** A new customer, who comes to own whatever a function's example needs by running other examples. */
export class ExampleCustomer {
  /** What each placeholder stands for. */
  readonly values = new Map<string, string>();
  readonly #catalog: Catalog;
  readonly #asOperator: CallFunction;
  readonly #ran = new Set<string>();

  private constructor(catalog: Catalog, asOperator: CallFunction) {
    this.#catalog = catalog;
    this.#asOperator = asOperator;
  }

  /** `name` fills `<customer>`, and must be a valid DNS label that no other customer has. */
  static async create(
    catalog: Catalog,
    call: CallFunction,
    name: string,
  ): Promise<ExampleCustomer> {
    const customer = new ExampleCustomer(catalog, call);
    const client_id = field(await call("clients.add", { name }), "id");
    const account_id = field(await call("accounts.add", { client_id, name }), "id");
    customer.values.set("customer", name).set("client_id", client_id).set("account_id", account_id);
    return customer;
  }

  /** Makes what the example needs, and returns its arguments without running it. */
  async argumentsFor(fn: CatalogFunction): Promise<Arguments> {
    for (const placeholder of placeholdersOf(fn)) {
      if (!this.values.has(placeholder)) await this.#run(this.#giverOf(placeholder));
    }
    for (const name of fn.example.after ?? []) await this.#run(this.#catalog.get(name));
    return fillExample(fn, this.values);
  }

  async #run(fn: CatalogFunction): Promise<void> {
    if (this.#ran.has(fn.name)) return;
    this.#ran.add(fn.name);
    const result = await this.#asOperator(fn.name, await this.argumentsFor(fn));
    for (const [placeholder, name] of Object.entries(fn.example.gives ?? {})) {
      this.values.set(placeholder, field(result, name));
    }
  }

  #giverOf(placeholder: string): CatalogFunction {
    const giver = this.#catalog.functions.find((fn) => fn.example.gives?.[placeholder]);
    if (!giver) throw new Error(`No example gives <${placeholder}>.`);
    return giver;
  }
}

export function placeholdersOf(fn: CatalogFunction): string[] {
  const found = JSON.stringify(fn.example.arguments).matchAll(PLACEHOLDER);
  return [...new Set([...found].map(([, name]) => String(name)))];
}

export function fillExample(fn: CatalogFunction, values: ReadonlyMap<string, string>): Arguments {
  const template = JSON.stringify(fn.example.arguments);
  return JSON.parse(template.replace(PLACEHOLDER, (_, name: string) => String(values.get(name))));
}

function field(result: unknown, name: string): string {
  return String((result as Arguments)[name]);
}
