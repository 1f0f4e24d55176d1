/** Queues for a program's one thread: a wait that only another thread could end is refused. */
import {
  call,
  callMethod,
  defineConstructor,
  defineGetters,
  defineMethods,
  exceptions,
  isTruthy,
  lengthOf,
  nativeType,
  PyList,
  PyObject,
  type PyType,
  pyError,
  refuseMembers,
  toIndex,
  unsupported,
  type Value,
} from "../runtime/index.ts";
import { allowSubscript } from "../types/generic-alias.ts";
import { dequeType } from "./collections/deque.ts";
import { byName, type Members } from "./declare.ts";
import { heapq } from "./heapq.ts";
import { time } from "./time.ts";

const emptyType = nativeType("_queue.Empty", exceptions.Exception);
const fullType = nativeType("queue.Full", exceptions.Exception);
const queueType = nativeType<Queue>("queue.Queue");
const lifoType = nativeType<Queue>("queue.LifoQueue", queueType);
const priorityType = nativeType<Queue>("queue.PriorityQueue", queueType);
queueType.instancesHaveAttributes = true;

class Queue extends PyObject {
  readonly isLifo = this.type.isSubtypeOf(lifoType);
  readonly isHeap = this.type.isSubtypeOf(priorityType);
  readonly items = this.isLifo || this.isHeap ? new PyList([]) : call(dequeType, []);
  capacity = 0;
}

const isFull = ({ capacity, items }: Queue) => capacity > 0 && lengthOf(items) >= capacity;

function giveUp(failure: PyType, block: Value, timeout: Value): never {
  if (isTruthy(block)) {
    if (timeout === null) throw unsupported("waiting for ever on a queue");
    call(time.sleep ?? null, [timeout]);
  }
  throw pyError(failure);
}

function put(self: Queue, item: Value, block: Value = true, timeout: Value = null): void {
  if (isFull(self)) giveUp(fullType, block, timeout);
  if (self.isHeap) call(heapq.heappush ?? null, [self.items, item]);
  else callMethod(self.items, "append", [item]);
}

function get(self: Queue, block: Value = true, timeout: Value = null): Value {
  if (lengthOf(self.items) === 0) giveUp(emptyType, block, timeout);
  if (self.isHeap) return call(heapq.heappop ?? null, [self.items]);
  return callMethod(self.items, self.isLifo ? "pop" : "popleft", []);
}

defineConstructor(queueType, "Queue(*args, **kwargs)", (cls) => {
  if (cls.lookup("_put") || cls.lookup("_get")) throw unsupported("overriding a queue's storage");
  return new Queue(cls);
});
defineGetters(queueType, { queue: (self) => self.items, maxsize: (self) => self.capacity });
defineMethods(queueType, {
  "__init__(maxsize?)": (self, capacity = 0) => {
    self.capacity = toIndex(capacity);
  },
  "qsize()": (self) => lengthOf(self.items),
  "empty()": (self) => lengthOf(self.items) === 0,
  "full()": isFull,
  "put(item, block?, timeout?)": put,
  "get(block?, timeout?)": get,
  "put_nowait(item)": (self, item) => put(self, item, false),
  "get_nowait()": (self) => get(self, false),
});
refuseMembers(queueType, "task_done join mutex unfinished_tasks");
allowSubscript(queueType);

export const queue: Members = byName(queueType, lifoType, priorityType, emptyType, fullType);
