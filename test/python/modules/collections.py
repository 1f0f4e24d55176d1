from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, MutableMapping, Sequence


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


groups = defaultdict(list, a=[1])
groups["b"].append(2)
assert repr(groups) == "defaultdict(<class 'list'>, {'a': [1], 'b': [2]})"
assert repr(groups | {"c": []}) == "defaultdict(<class 'list'>, {'a': [1], 'b': [2], 'c': []})"
assert groups.copy().default_factory is list
assert raised(lambda: defaultdict()["x"]) == "KeyError: 'x'"
assert raised(lambda: defaultdict(3)) == "TypeError: first argument must be callable or None"

letters = Counter("mississippi")
assert repr(letters) == "Counter({'i': 4, 's': 4, 'p': 2, 'm': 1})"
assert letters.most_common(2) == [("i", 4), ("s", 4)]
assert "".join(letters.elements()) == "miiiisssspp"
letters -= Counter("ssssm")
assert repr(letters) == "Counter({'i': 4, 'p': 2})"
assert Counter(a=1) == Counter(a=1, b=0)
assert Counter(a=1) == {"a": 1}

ordered = OrderedDict.fromkeys("abc", 0)
ordered.move_to_end("c", last=False)
assert repr(ordered) == "OrderedDict([('c', 0), ('a', 0), ('b', 0)])"
assert ordered.popitem(last=False) == ("c", 0)
assert ordered != OrderedDict(b=0, a=0)

recent = deque(range(5), maxlen=3)
recent.appendleft(9)
assert repr(recent) == "deque([9, 2, 3], maxlen=3)"
assert (9 in recent, list(reversed(recent)), recent[-1]) == (True, [3, 2, 9], 3)
assert raised(lambda: deque().popleft()) == "IndexError: pop from an empty deque"
assert raised(lambda: [recent.append(1) for _ in recent]) == (
    "RuntimeError: deque mutated during iteration"
)

Point = namedtuple("Point", ["x", "y"], defaults=[0])
assert repr(Point(1)._replace(y=2)) == "Point(x=1, y=2)"
assert Point._make("ab")._asdict() == {"x": "a", "y": "b"}
assert raised(lambda: Point()) == (
    "TypeError: Point.__new__() missing 1 required positional argument: 'x'"
)
assert raised(lambda: Point(1, 2, 3)) == (
    "TypeError: Point.__new__() takes from 2 to 3 positional arguments but 4 were given"
)
assert raised(lambda: namedtuple("Bad", "a class")) == (
    "ValueError: Type names and field names cannot be a keyword: 'class'"
)
assert namedtuple("Row", "a a 1", rename=True)._fields == ("a", "_1", "_2")


class Vector(Point):
    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


assert repr(Vector(1, 2) + Vector(3)) == "Vector(x=4, y=2)"

layers = ChainMap({"a": 1}, {"a": 2, "b": 3})
layers["c"] = 4
assert (dict(layers), layers.get("z", 0), {**layers.parents}) == (
    ({"a": 1, "b": 3, "c": 4}, 0, {"a": 2, "b": 3})
)
assert repr(layers.new_child()) == "ChainMap({}, {'a': 1, 'c': 4}, {'a': 2, 'b': 3})"


class Folded(MutableMapping):
    def __init__(self):
        self.data = {}

    def __getitem__(self, key):
        return self.data[key.lower()]

    def __setitem__(self, key, value):
        self.data[key.lower()] = value

    def __delitem__(self, key):
        del self.data[key.lower()]

    def __iter__(self):
        return iter(self.data)

    def __len__(self):
        return len(self.data)


folded = Folded()
folded.update(A=1, B=2)
assert (folded.pop("a"), "B" in folded, list(folded.items())) == (1, True, [("b", 2)])
KINDS = (Iterable, Iterator, Sequence, Mapping, Hashable, Callable)
assert [[int(isinstance(v, k)) for k in KINDS] for v in ("a", {}, range(1), iter([]), len, folded)] == (
    [[1, 0, 1, 0, 1, 0], [1, 0, 0, 1, 0, 0], [1, 0, 1, 0, 1, 0], [1, 1, 0, 0, 1, 0], [0, 0, 0, 0, 1, 1], [1, 0, 0, 1, 0, 0]]
)
