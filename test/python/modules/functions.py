import bisect
import contextlib
import functools
import heapq
import itertools
import operator


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    "Doc."
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


assert (fibonacci(90), fibonacci.__name__, fibonacci.__doc__) == (
    (2880067194370816120, "fibonacci", "Doc.")
)
assert repr(fibonacci.cache_info()) == "CacheInfo(hits=88, misses=91, maxsize=None, currsize=91)"
assert raised(lambda: fibonacci([])) == "TypeError: unhashable type: 'list'"
last = functools.lru_cache(1)(lambda n: [n])
assert last(1) is last(1)
assert [last(2), last(1), last.cache_info().misses] == [[2], [1], 3]
assert functools.reduce(operator.mul, range(1, 6)) == 120
assert raised(lambda: functools.reduce(max, [])) == (
    "TypeError: reduce() of empty iterable with no initial value"
)
assert functools.partial(int, base=2)("101") == 5
assert sorted("bca", key=functools.cmp_to_key(lambda a, b: (a < b) - (a > b))) == ["c", "b", "a"]


@functools.total_ordering
class Size:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __lt__(self, other):
        return self.n < other.n

    @functools.cached_property
    def items(self):
        return [self.n]


one = Size(1)
assert [[one <= Size(n), one > Size(n), one >= Size(n)] for n in range(3)] == (
    [[False, True, True], [True, False, True], [True, False, False]]
)
assert one.items is one.items
assert operator.attrgetter("n", "n.real")(one) == (1, 1)
assert operator.methodcaller("split", ",")("a,b") == ["a", "b"]
assert repr((operator.or_(1, 2), operator.truediv(1, 2), operator.itemgetter(1, 0)("ab"))) == (
    "(3, 0.5, ('b', 'a'))"
)

first, second = itertools.tee(itertools.count(0.5, 2))
assert repr([next(first), next(first), next(second)]) == "[0.5, 2.5, 0.5]"
assert list(itertools.starmap(pow, zip(itertools.repeat(2), range(3)))) == [1, 2, 4]
assert list(itertools.product("ab", repeat=2)) == [("a", "a"), ("a", "b"), ("b", "a"), ("b", "b")]
assert list(itertools.accumulate([1, 2], max, initial=0)) == [0, 1, 2]
assert list(heapq.merge([3, 1], [2], reverse=True)) == [3, 2, 1]
assert heapq.nsmallest(2, ["ccc", "a", "bb"], key=len) == ["a", "bb"]
ranks = [1, 2, 2, 4]
bisect.insort(ranks, 3)
assert (ranks, bisect.bisect_left(ranks, 2), bisect.bisect(ranks, 4, key=lambda n: 2 * n)) == (
    ([1, 2, 2, 3, 4], 1, 3)
)

log = []


@contextlib.contextmanager
def logged(name):
    try:
        yield name.upper()
    except KeyError:
        log.append("caught")
    finally:
        log.append("left")


with logged("a") as name, contextlib.suppress(IndexError):
    log.append(name)
    [][0]
with logged("b"):
    {}[0]
assert log == ["A", "left", "caught", "left"]
