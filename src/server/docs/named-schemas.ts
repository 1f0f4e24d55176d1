import { isDeepStrictEqual } from "node:util";
import { type JsonSchema, propertiesOf } from "../../catalog/json-schemas.ts";

/** Gathers the schemas that have a title, so that a generated client gets one type for each. */
export class NamedSchemas {
  readonly byName: Record<string, JsonSchema> = {};

  /** The schema, with a reference in place of each part that has a title. */
  refer(schema: JsonSchema): JsonSchema {
    const linked = this.#linkParts(schema);
    if (!linked.title) return linked;

    const { description, ...shape } = linked;
    const name = linked.title.replace(/^Page\[(.*)]$/, "$1Page").replace(/\W/g, "");
    this.byName[name] ??= shape;
    if (!isDeepStrictEqual(this.byName[name], shape)) return linked;
    return { $ref: `#/components/schemas/${name}`, description };
  }

  #linkParts(schema: JsonSchema): JsonSchema {
    const linked = { ...schema };
    if (schema.items) linked.items = this.refer(schema.items as JsonSchema);
    if (schema.anyOf) linked.anyOf = schema.anyOf.map((inner) => this.refer(inner));
    if (schema.properties) {
      const properties = propertiesOf(schema).map(([name, inner]) => [name, this.refer(inner)]);
      linked.properties = Object.fromEntries(properties);
    }
    return linked;
  }
}
