import { type Caller, isOperator } from "../access/caller.ts";
import { capabilitiesHeld } from "../access/holdings.ts";
import { ApiError } from "../errors/api-error.ts";
import type { Db } from "../store/schema.ts";
import { nearestName } from "../text/nearest.ts";
import type { CatalogFunction, Method } from "./declare.ts";

/** Every function, by name. Declarations are checked as it is built. */
export class Catalog {
  readonly functions: readonly CatalogFunction[];
  readonly #byName = new Map<string, CatalogFunction>();

  constructor(functions: readonly CatalogFunction[]) {
    this.functions = functions;
    for (const fn of functions) {
      if (this.#byName.has(fn.name)) throw new Error(`${fn.name} is declared twice.`);
      const stray = routeOf(fn).parameters.find((name) => !(name in fn.input.shape));
      if (stray) throw new Error(`The route of ${fn.name} has {${stray}}, which is no argument.`);
      this.#byName.set(fn.name, fn);
    }
  }

  find(name: string): CatalogFunction | undefined {
    return this.#byName.get(name);
  }

  get(name: string): CatalogFunction {
    const fn = this.find(name);
    if (!fn) throw unknownFunction(name, this.functions);
    return fn;
  }

  /** The functions that the caller may use on at least one resource. */
  async usableBy(db: Db, caller: Caller): Promise<CatalogFunction[]> {
    const held = await capabilitiesHeld(db, caller);
    return this.functions.filter(({ writes, access: { permission, takesLogin } }) => {
      if (writes && caller.readOnly) return false;
      if (takesLogin) return takesLogin(caller);
      if (permission === "super_admin") return isOperator(caller);
      return permission === null || held.has(permission);
    });
  }
}

export function unknownFunction(name: string, known: readonly CatalogFunction[]): ApiError {
  const names = known.map((fn) => fn.name);
  const nearest = nearestName(name, names);
  return new ApiError("not_found", `No function named ${name.slice(0, 100)} is open to you.`, {
    hint: nearest ? `Did you mean ${nearest}?` : "List the functions to see their names.",
  });
}

export interface Route {
  readonly method: Method;
  /** With `{name}` for each parameter. */
  readonly path: string;
  readonly parameters: readonly string[];
}

export function routeOf(fn: { readonly route: string }): Route {
  const [method, path] = fn.route.split(" ") as [Method, string];
  return { method, path, parameters: path.match(/(?<={)\w+(?=})/g) ?? [] };
}

export function isPaged(fn: CatalogFunction): boolean {
  return "page_size" in fn.input.shape;
}
