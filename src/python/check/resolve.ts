/** One walk over the program that finds its scopes and what each of them binds. */

import type { Arguments, Module } from "py-ast";
import {
  type ComprehensionNode,
  type FunctionNode,
  forEachChild,
  type Node,
  syntaxError,
} from "../parse/tree.ts";
import { unsupported } from "../runtime/index.ts";
import { importedNames } from "./imports.ts";
import { Scope } from "./scope.ts";

/** A name, a call or an attribute, for the checks that need every name resolved first. */
export interface Use {
  readonly node: Node<"Name" | "Call" | "Attribute">;
  readonly scope: Scope;
  /** Whether it stands in a `try` or `with`, which might be there to catch its failure. */
  readonly isGuarded: boolean;
}

export interface Resolution {
  readonly globals: Scope;
  readonly scopes: ReadonlyMap<Node, Scope>;
  readonly uses: readonly Use[];
}

export function parametersOf(args: Arguments): Node<"Arg">[] {
  const all = [...args.posonlyargs, ...args.args, ...args.kwonlyargs, args.vararg, args.kwarg];
  return all.filter((parameter) => parameter != null);
}

const COMPREHENSION_NAMES = {
  ListComp: "<listcomp>",
  SetComp: "<setcomp>",
  DictComp: "<dictcomp>",
  GeneratorExp: "<genexpr>",
};

class Resolver implements Resolution {
  readonly globals = new Scope("module", "<module>");
  readonly scopes = new Map<Node, Scope>();
  readonly uses: Use[] = [];
  private scope = this.globals;
  private guards = 0;

  readonly visit = (node: Node | null | undefined): void => {
    if (node == null) return;
    const { scope } = this;
    switch (node.nodeType) {
      case "Constant":
        break;
      case "Name":
        this.note(node);
        scope.namesMet.add(node.id);
        if (node.ctx.nodeType !== "Load") this.bind(node.id, node.ctx.nodeType === "Del");
        break;
      case "FunctionDef":
      case "AsyncFunctionDef":
      case "Lambda":
        this.visitFunction(node);
        break;
      case "ClassDef":
        [...node.decorator_list, ...node.bases, ...node.keywords].forEach(this.visit);
        scope.bind(node.name);
        this.enter(node, new Scope("class", node.name, scope), node.body);
        break;
      case "ListComp":
      case "SetComp":
      case "DictComp":
      case "GeneratorExp":
        this.visitComprehension(node);
        break;
      case "NamedExpr":
        if (node.target.nodeType === "Name") {
          scope.closest(({ kind }) => kind !== "comprehension")?.bind(node.target.id);
        }
        this.visit(node.value);
        break;
      case "AnnAssign":
        this.visit(node.target);
        this.visit(node.value);
        break;
      case "Global":
      case "Nonlocal":
        this.declare(node);
        break;
      case "Import":
      case "ImportFrom":
        for (const { name, module } of importedNames(node)) scope.bind(name, module);
        break;
      case "Try":
      case "With":
        this.guards++;
        forEachChild(node, this.visit);
        this.guards--;
        break;
      default:
        this.note(node);
        forEachChild(node, this.visit);
    }
  };

  private note(node: Node): void {
    const { scope } = this;
    switch (node.nodeType) {
      case "Name":
      case "Call":
      case "Attribute":
        this.uses.push({ node, scope, isGuarded: this.guards > 0 });
        break;
      case "Yield":
      case "YieldFrom":
        if (scope.kind !== "function") throw syntaxError("'yield' outside function", node.lineno);
        if (scope.isCoroutine)
          throw unsupported("'yield' in an 'async def'", "Return a list.").at(node.lineno);
        scope.isGenerator = true;
        break;
      case "Await":
        for (let inner = scope; inner.canSuspend; inner = inner.parent as Scope) {
          inner.isGenerator = true;
          if (inner.isCoroutine) break;
        }
        break;
      case "ExceptHandler":
      case "MatchAs":
      case "MatchStar":
        if (node.name) this.bind(node.name, node.nodeType === "ExceptHandler");
        break;
      case "MatchMapping":
        if (node.rest) scope.bind(node.rest);
    }
  }

  private bind(name: string, isDeleted: boolean): void {
    const variable = this.scope.bind(name);
    if (variable !== undefined && isDeleted) variable.isAlwaysBound = false;
  }

  private declare(node: Node<"Global" | "Nonlocal">): void {
    const { scope } = this;
    const kind = node.nodeType === "Global" ? "global" : "nonlocal";
    for (const name of node.names) {
      if (scope !== this.globals && scope.variables.has(scope.mangle(name))) {
        throw syntaxError(`name '${name}' is assigned to before ${kind} declaration`, node.lineno);
      }
      if (!scope.declared.has(scope.mangle(name)) && scope.namesMet.has(name)) {
        throw syntaxError(`name '${name}' is used prior to ${kind} declaration`, node.lineno);
      }
      scope.declared.set(scope.mangle(name), kind);
    }
  }

  private visitFunction(node: FunctionNode): void {
    const isLambda = node.nodeType === "Lambda";
    [...node.args.defaults, ...node.args.kw_defaults].forEach(this.visit);
    if (!isLambda) {
      node.decorator_list.forEach(this.visit);
      this.scope.bind(node.name);
    }
    const scope = new Scope("function", isLambda ? "<lambda>" : node.name, this.scope);
    scope.isCoroutine = node.nodeType === "AsyncFunctionDef";
    scope.isGenerator = scope.isCoroutine;
    for (const { arg, lineno } of parametersOf(node.args)) {
      if (scope.variables.has(arg)) {
        throw syntaxError(`duplicate argument '${arg}' in function definition`, lineno);
      }
      const variable = scope.bind(arg);
      if (variable !== undefined) variable.isAlwaysBound = true;
    }
    this.enter(node, scope, isLambda ? [node.body] : node.body);
  }

  /** Only the first iterable is evaluated outside. */
  private visitComprehension(node: ComprehensionNode): void {
    this.visit(node.generators[0]?.iter);
    const clauses = node.generators.flatMap(({ target, iter, ifs }, at) =>
      at === 0 ? [target, ...ifs] : [target, iter, ...ifs],
    );
    const results = node.nodeType === "DictComp" ? [node.key, node.value] : [node.elt];
    const name = COMPREHENSION_NAMES[node.nodeType];
    this.enter(node, new Scope("comprehension", name, this.scope), [...clauses, ...results]);
  }

  private enter(node: Node, scope: Scope, body: readonly Node[]): void {
    const outer = this.scope;
    this.scopes.set(node, scope);
    this.scope = scope;
    body.forEach(this.visit);
    this.scope = outer;
  }
}

/** `keptNames` are the variables that an earlier program left. */
export function resolveNames(tree: Module, keptNames: Iterable<string>): Resolution {
  const resolver = new Resolver();
  for (const name of keptNames) resolver.globals.bind(name);
  tree.body.forEach(resolver.visit);
  return resolver;
}
