import ast
import calendar
import cmath
import contextlib
import copy
import queue
import sys
import threading
from collections import OrderedDict, UserDict, defaultdict
from collections.abc import Reversible
from datetime import date
from types import GeneratorType, SimpleNamespace


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error)


assert ast.literal_eval(" {'a': [-1, 2.0, None], 1-2j: (set(), b'x')}") == {"a": [-1, 2.0, None], 1 - 2j: (set(), b"x")}
for text in ["len([])", "x", "1 + 1", "--1", "-'a'", "{**{}}", "f'{1}'", "[*()]"]:
    assert outcome(lambda: ast.literal_eval(text)) is ValueError, text
assert outcome(lambda: ast.literal_eval("[1")) is SyntaxError

for kind, order in [(queue.Queue, [2, 1, 3]), (queue.LifoQueue, [3, 1, 2]), (queue.PriorityQueue, [1, 2, 3])]:
    waiting = kind(maxsize=3)
    for number in (2, 1, 3):
        waiting.put(number)
    assert waiting.full() and outcome(lambda: waiting.put_nowait(4)) is queue.Full
    assert [waiting.get() for _ in range(waiting.qsize())] == order
    assert outcome(lambda: waiting.get(timeout=0)) is queue.Empty

lock, again = threading.Lock(), threading.RLock()
with lock, again, again:
    assert lock.locked() and not lock.acquire(False)
assert outcome(lock.release) is RuntimeError

point = SimpleNamespace(x=1)
point.y = 2
assert repr(point) == "namespace(x=1, y=2)" and copy.copy(point) == SimpleNamespace(y=2, x=1)
assert isinstance((n for n in ()), GeneratorType) and isinstance("text", Reversible)
assert cmath.isclose(1j, 1j + 1e-12) and not cmath.isclose(1j, 1)

sundays_first = calendar.Calendar(6)
assert sundays_first.monthdatescalendar(2027, 1)[0][0] == date(2026, 12, 27)
assert list(sundays_first.itermonthdays2(2027, 1))[4:6] == [(0, 3), (1, 4)]


def depth(n):
    return n and 1 + depth(n - 1)


assert outcome(lambda: depth(1100)) is RecursionError
sys.setrecursionlimit(1200)
assert depth(1100) == 1100 and sys.version_info >= (3, 11) and sys.exc_info() == (None, None, None)

for base in (OrderedDict, UserDict):

    class Doubling(base):
        def __setitem__(self, key, value):
            super().__setitem__(key, value * 2)

    doubled = Doubling({"a": 1}, b=2)
    doubled.update(c=3)
    doubled.setdefault("d", 4)
    assert dict(doubled) == {"a": 2, "b": 4, "c": 6, "d": 8} and doubled.pop("e", default=0) == 0
assert repr(OrderedDict(a=1).keys()) == "odict_keys(['a'])"


class Shouting(defaultdict):
    def __setitem__(self, key, value):
        super().__setitem__(key.upper(), value)


shouting = Shouting(int)
assert shouting["a"] == 0 and list(shouting) == ["A"]


class Slotted:
    __slots__ = ("items", "handler")

    def handle(self):
        return self


original = Slotted()
original.items, original.handler = [1], original.handle
twin = copy.deepcopy(original)
assert twin.items == [1] and twin.items is not original.items and twin.handler() is twin
knot = ([],)
knot[0].append(knot)
untied = copy.deepcopy(knot)
assert untied[0][0] is untied


@contextlib.contextmanager
def block():
    yield


def exhausted():
    with block():
        next(iter([]))


assert outcome(exhausted) is StopIteration

assert repr(UserDict.fromkeys("a", 1)) == "{'a': 1}"
