import { alternativesOf, type JsonSchema, propertiesOf } from "../../src/catalog/json-schemas.ts";

/** Writes JSON schemas as TypeScript. A schema with a plain title is declared once, by that name. */
export class SchemaTypes {
  readonly #named = new Map<string, string>();

  get declarations(): string[] {
    return [...this.#named].map(([name, type]) => `export type ${name} = ${type};`);
  }

  of(schema: JsonSchema): string {
    const type = alternativesOf(schema)
      .map((one) => this.#ofOne(one))
      .join(" | ");
    if (!schema.title || !/^\w+$/.test(schema.title)) return type;
    this.#named.set(schema.title, type);
    return schema.title;
  }

  #ofOne(schema: JsonSchema): string {
    const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
    if (choices) return choices.map((choice) => JSON.stringify(choice)).join(" | ");
    if (schema.type === "array") return `Array<${this.of(schema.items as JsonSchema)}>`;
    if (schema.type === "object") return this.#ofObject(schema);
    return schema.type === "integer" ? "number" : String(schema.type ?? "unknown");
  }

  #ofObject(schema: JsonSchema): string {
    const members = propertiesOf(schema).map(([name, member]) => {
      const mark = schema.required?.includes(name) ? "" : "?";
      return `${name}${mark}: ${this.of(member)}`;
    });
    if (members.length > 0) return `{ ${members.join("; ")} }`;
    const values = schema.additionalProperties;
    return `Record<string, ${typeof values === "object" ? this.of(values) : "unknown"}>`;
  }
}
