export type ScopeKind = "module" | "function" | "class" | "comprehension";

export interface Variable {
  /** Unique in the program. */
  readonly slot: number;
  readonly scope: Scope;
  /** A parameter that is never deleted needs no check when it is read. */
  isAlwaysBound: boolean;
  /** The module that it holds, if importing that module is all that ever binds it. */
  module: string | undefined;
}

export class Scope {
  readonly kind: ScopeKind;
  readonly parent: Scope | undefined;
  readonly root: Scope;
  readonly name: string;
  readonly variables = new Map<string, Variable>();
  readonly namesMet = new Set<string>();
  readonly declared = new Map<string, "global" | "nonlocal">();
  /** Whether it yields; a list, set or dict comprehension does when it awaits. */
  isGenerator = false;
  isCoroutine = false;
  private slotCount = 0;

  constructor(kind: ScopeKind, name: string, parent?: Scope) {
    this.kind = kind;
    this.name = name;
    this.parent = parent;
    this.root = parent?.root ?? this;
  }

  get qualifiedName(): string {
    const { parent } = this;
    if (parent === undefined || parent.kind === "module") return this.name;
    return `${parent.qualifiedName}${parent.kind === "function" ? ".<locals>" : ""}.${this.name}`;
  }

  /** This scope or the nearest one around it that passes the test. */
  closest(test: (scope: Scope) => boolean): Scope | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** Whether an `await` here can suspend the `async def` around it. */
  get canSuspend(): boolean {
    if (this.kind !== "comprehension") return this.isCoroutine;
    return this.name !== "<genexpr>" && this.parent?.canSuspend === true;
  }

  /** Inside a class, `__secret` stands for `_Class__secret`. */
  mangle(name: string): string {
    if (!name.startsWith("__") || name.endsWith("__")) return name;
    const owner = this.closest((scope) => scope.kind === "class")?.name.replace(/^_+/, "");
    return owner ? `_${owner}${name}` : name;
  }

  bind(written: string, module?: string): Variable | undefined {
    const name = this.mangle(written);
    const declaration = this.declared.get(name);
    if (declaration === "global" && this !== this.root) return this.root.bind(name, module);
    let variable = declaration === "nonlocal" ? this.resolve(name) : this.variables.get(name);
    if (variable === undefined && declaration !== "nonlocal") {
      variable = { slot: this.root.slotCount++, scope: this, isAlwaysBound: false, module };
      this.variables.set(name, variable);
    }
    if (variable !== undefined && variable.module !== module) variable.module = undefined;
    return variable;
  }

  /** The variable that a name means here, or nothing if the program never binds it. */
  resolve(written: string): Variable | undefined {
    const name = this.mangle(written);
    if (this.declared.get(name) === "global") return this.root.variables.get(name);
    return this.variables.get(name) ?? this.parent?.resolveFromInside(name);
  }

  /** A class's variables are not seen from the scopes inside it. */
  private resolveFromInside(name: string): Variable | undefined {
    return this.kind === "class" ? this.parent?.resolveFromInside(name) : this.resolve(name);
  }
}
