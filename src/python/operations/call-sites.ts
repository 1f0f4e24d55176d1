/**
 * Calls with only positional arguments. Where it is safe, generated code calls a native
 * implementation itself, with no binding in between, which lets V8 inline it.
 */
import {
  AttributeProxy,
  BoundMethod,
  call,
  getAttribute,
  NativeFunction,
  NativeMethod,
  objectType,
  PyBoxed,
  PyMethod,
  PyType,
  type SpreadCall,
  typeOf,
  type Value,
} from "../runtime/index.ts";

/** The implementation behind a built-in function or type, if it takes this many arguments as they are. */
export function directCall(callee: Value, count: number): SpreadCall | undefined {
  const isMadeByNew =
    callee instanceof PyType && callee.lookup("__init__") === objectType.members.get("__init__");
  const native = isMadeByNew ? callee.allocator : callee;
  if (!(native instanceof NativeFunction)) return undefined;
  return native.signature.fits(count) ? native.implementation : undefined;
}

function mayOverride(owner: Value, name: string): boolean {
  if (typeof owner !== "object" || owner === null) return false;
  if (owner.attributes !== undefined) return owner.attributes.has(name);
  return owner instanceof PyType || owner instanceof AttributeProxy;
}

/** The class's method, unless the object itself may say otherwise. It wins over a result's key. */
function plainMethod(owner: Value, name: string): PyMethod | undefined {
  const member = typeOf(owner).lookup(name);
  return member instanceof PyMethod && !mayOverride(owner, name) ? member : undefined;
}

/** What `owner.name(...)` calls: for a result, `page.items()` is the method and not the list. */
export function findMethod(owner: Value, name: string): Value {
  const method = plainMethod(owner, name);
  return method === undefined ? getAttribute(owner, name) : new BoundMethod(owner, method);
}

/** One `owner.name(...)` in the source, which remembers the native method that it last found. */
export class MethodSite {
  private readonly name: string;
  private readonly count: number;
  private type: PyType | undefined;
  private implementation: SpreadCall | undefined;

  constructor(name: string, count: number) {
    this.name = name;
    this.count = count;
  }

  /** What to call, with the owner before the arguments. */
  select(owner: Value): SpreadCall {
    return typeOf(owner) === this.type ? (this.implementation as SpreadCall) : this.search(owner);
  }

  private search(owner: Value): SpreadCall {
    const method = plainMethod(owner, this.name);
    if (method === undefined) {
      const callee = getAttribute(owner, this.name);
      return (_owner, ...args) => call(callee, args);
    }
    const type = typeOf(owner);
    const isFixed = !type.isMutable && !type.instancesHaveAttributes && !(owner instanceof PyBoxed);
    const isDirect =
      method instanceof NativeMethod &&
      type.isSubtypeOf(method.owner) &&
      method.signature.fits(this.count);
    if (!isFixed || !isDirect) return method.spread;
    this.type = type;
    this.implementation = method.implementation;
    return method.implementation;
  }
}
