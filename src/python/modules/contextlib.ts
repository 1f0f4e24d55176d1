import {
  call,
  callMethod,
  defineMethods,
  exceptions,
  isRaised,
  iterate,
  type Keywords,
  nativeFunctions,
  nativeType,
  PyMethod,
  PyObject,
  refuseMembers,
  runtimeError,
  type Value,
} from "../runtime/index.ts";
import { toClass } from "./abc.ts";
import type { Members } from "./declare.ts";
import { updateWrapper } from "./functools.ts";

const blockType = nativeType<Block>("contextlib._ContextManager");

/** What a `with` statement runs. `exit` gets the exception or `None`, and says whether to swallow it. */
class Block extends PyObject {
  readonly enter: () => Value;
  readonly exit: (raised: Value) => boolean;

  constructor(enter: () => Value, exit: (raised: Value) => boolean) {
    super(blockType);
    this.enter = enter;
    this.exit = exit;
  }
}

defineMethods(blockType, {
  "__enter__()": (self) => self.enter(),
  "__exit__(type, value, traceback, /)": (self, _, raised) => self.exit(raised),
});

refuseMembers(blockType, "__call__");

function generatorBlock(generator: Value): Block {
  const enter = () => {
    const value = iterate(generator).next();
    if (value === undefined) throw runtimeError("generator didn't yield");
    return value;
  };
  return new Block(enter, (raised) => {
    try {
      callMethod(generator, raised === null ? "send" : "throw", [raised]);
    } catch (thrown) {
      // A generator turns a `StopIteration` that passes through it into a `RuntimeError`.
      const cause =
        isRaised(raised, exceptions.StopIteration) &&
        isRaised(thrown, exceptions.RuntimeError) &&
        thrown.cause;
      if (thrown === raised || cause === raised) return false;
      if (isRaised(thrown, exceptions.StopIteration)) return true;
      throw thrown;
    }
    throw runtimeError("generator didn't stop");
  });
}

const factoryType = nativeType("contextlib.contextmanager");
factoryType.instancesHaveAttributes = true;

class BlockFactory extends PyMethod {
  start: Value = null;

  call(args: Value[], keywords?: Keywords): Value {
    return generatorBlock(call(this.start, args, keywords));
  }
}

export const contextlib: Members = nativeFunctions({
  "contextmanager(func)": (start) =>
    updateWrapper(Object.assign(new BlockFactory(factoryType), { start }), start),
  "nullcontext(enter_result?)": (value = null) =>
    new Block(
      () => value,
      () => false,
    ),
  "suppress(*exceptions)": (types) =>
    new Block(
      () => null,
      (raised) => types.some((type) => isRaised(raised, toClass(type))),
    ),
  "closing(thing)": (thing) =>
    new Block(
      () => thing,
      () => {
        callMethod(thing, "close", []);
        return false;
      },
    ),
});
