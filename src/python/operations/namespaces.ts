/** What `globals()` and `locals()` give. Variables live in generated code, and not in a dict. */
import { PyDict, type Refusal, unsupported, type Value } from "../runtime/index.ts";

type Slots = readonly (Value | undefined)[];

function beyondLookup(): Refusal {
  const hint = "Look a name up in it, or keep the values in a dict of your own.";
  return unsupported("listing or changing the global variables", hint);
}

/** Always current, and good for looking names up. */
export class GlobalVariables extends PyDict {
  private readonly names: readonly Value[];
  private readonly read: () => Slots;

  constructor(names: readonly string[], read: () => Slots) {
    super();
    this.names = names;
    this.read = read;
    Object.defineProperty(this, "entries", {
      get: () => {
        throw beyondLookup();
      },
    });
  }

  override get(name: Value): Value | undefined {
    const value = this.read()[this.names.indexOf(name)];
    if (value !== undefined || typeof name !== "string" || !/^__\w+__$/.test(name)) return value;
    if (name === "__name__") return "__main__";
    throw unsupported(`the global variable ${name}`);
  }
}

export function makeGlobals(names: readonly string[], read: () => Slots): PyDict {
  return new GlobalVariables(names, read);
}

export function makeLocals(names: readonly string[], slots: Slots): PyDict {
  const locals = new PyDict();
  names.forEach((name, at) => {
    if (slots[at] !== undefined) locals.set(name, slots[at]);
  });
  return locals;
}
