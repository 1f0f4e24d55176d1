def raises(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


for d in [1]:
    if d == 2:
        break
else:
    found = "none"
assert found == "none"

log = []
for n in range(4):
    try:
        if n == 1:
            continue
        if n == 2:
            break
    except Exception:
        log.append("caught")
    else:
        log.append("else")
    finally:
        log.append(n)
assert log == ["else", 0, 1, 2]

for outer in range(3):
    for inner in []:
        pass
    else:
        if outer == 0:
            continue
        break
assert outer == 1

seen = []
assert any(seen.append(u) or u == "a" for u in "abc") and seen == ["a"]
assert [1] < [2]
assert raises(TypeError, lambda: 1 < "a") == "'<' not supported between instances of 'int' and 'str'"


def overridden():
    try:
        raise ValueError
    finally:
        return "finally"


assert overridden() == "finally"

try:
    try:
        {}["k"]
    except KeyError as first:
        1 / 0
except ZeroDivisionError as second:
    assert isinstance(second.__context__, KeyError) and second.__cause__ is None
assert raises(NameError, lambda: first) == "name 'first' is not defined"

try:
    try:
        int("x")
    except ValueError as error:
        raise RuntimeError("wrapped") from error
except RuntimeError as error:
    assert type(error.__cause__) is ValueError and error.__suppress_context__


class Context:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        log.append("+" + self.name)
        return self.name

    def __exit__(self, kind, error, traceback):
        log.append(f"-{self.name} {kind and kind.__name__}")
        return self.swallows


log = []
with Context("a", True) as a, Context("b") as b:
    raise KeyError(a + b)
for _ in "x":
    with Context("c"):
        break
assert log == ["+a", "+b", "-b KeyError", "-a KeyError", "+c", "-c None"]


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 1 | -2.5 as number:
            return f"number {number}"
        case str(text) if text:
            return "text " + text
        case []:
            return "empty"
        case [first, *middle, last]:
            return first, middle, last
        case {"kind": "user", "id": int(id), **rest}:
            return id, rest
        case Point(0, y=y):
            return f"on the axis at {y}"
        case _:
            return "other"


subjects = [None, 1, -2.5, "a", "", (), [1, 2, 3, 4], [1], {"kind": "user", "id": 7, "x": 1}, Point(0, 3), Point(1, 3)]
assert [describe(subject) for subject in subjects] == [
    "singleton", "number 1", "number -2.5", "text a", "other", "empty", (1, [2, 3], 4), "other",
    (7, {"x": 1}), "on the axis at 3", "other",
]


def depth(n):
    return depth(n + 1) if n < 900 else n


assert depth(0) == 900
assert raises(RecursionError, lambda: depth(-1000)).startswith("maximum recursion depth exceeded")
assert depth(0) == 900
