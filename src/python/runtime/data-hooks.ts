import type { PyType, Value } from "./values.ts";

/** How instances of a module's type leave the program. */
export interface DataHooks<Self> {
  /** A simpler value that stands for it in JSON: an ISO string for a date, a list for a deque. */
  readonly toJson?: (self: Self) => Value;
  /**
   * Lets it be kept between programs: `save` gives simpler values, from which `restore` remakes it.
   * `save` gives `undefined` for an instance that cannot be kept.
   */
  readonly keep?: {
    readonly save: (self: Self) => Value[] | undefined;
    readonly restore: (parts: Value[]) => Value;
  };
}

export const dataHooks = new Map<PyType, DataHooks<Value>>();

/** `toJson` also serves subclasses; `keep` serves only the type itself. */
export function defineDataHooks<Self>(type: PyType<Self>, hooks: DataHooks<Self>): void {
  dataHooks.set(type, hooks as DataHooks<Value>);
}
