def raises(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


def everything(a, b=1, /, c=2, *rest, d, e=3, **more):
    return a, b, c, rest, d, e, more


assert everything(0, d=4) == (0, 1, 2, (), 4, 3, {})
assert everything(*"wxyz", **{"d": None}, a=5) == ("w", "x", "y", ("z",), None, 3, {"a": 5})
assert raises(TypeError, everything) == "everything() missing 1 required positional argument: 'a'"
assert raises(TypeError, lambda: everything(1)) == "everything() missing 1 required keyword-only argument: 'd'"
assert raises(TypeError, lambda: everything(1, 2, 3, c=4)) == "everything() got multiple values for argument 'c'"
assert raises(TypeError, lambda: raises(1, 2, 3)) == "raises() takes 2 positional arguments but 3 were given"
assert raises(TypeError, lambda: [].append()) == "list.append() takes exactly one argument (0 given)"


def collect(item, into=[]):
    into.append(item)
    return into


collect(1)
assert collect(2) == [1, 2]


def counter():
    def step():
        nonlocal count
        count += 1
        return count

    count = 0
    return step


step = counter()
assert (step(), step(), counter()()) == (1, 2, 1)
assert step.__qualname__ == "counter.<locals>.step"
assert [late() for late in [lambda: n for n in range(3)]] == [2, 2, 2]
assert [(last := n) for n in "ab"] == ["a", "b"] and last == "b"
assert raises(NameError, lambda: n) == "name 'n' is not defined"


def unbound():
    total += 1


assert "local variable 'total'" in raises(UnboundLocalError, unbound)


def shadow():
    global len
    len = "mine"


assert len("ab") == 2
shadow()
assert len == "mine"
del len
assert len("ab") == 2

log = []


def inner():
    try:
        received = yield 1
        yield received
    except ValueError:
        yield "caught"
    finally:
        log.append("closed")
    return "result"


def outer():
    yield (yield from inner())


sending, throwing, closing = outer(), outer(), outer()
assert [next(sending), sending.send(7), next(sending), next(sending, "end")] == [1, 7, "result", "end"]
assert [next(throwing), throwing.throw(ValueError), next(throwing)] == [1, "caught", "result"]
assert next(closing) == 1 and closing.close() is None and log == ["closed"] * 3
assert raises(TypeError, lambda: outer().send(1)) == "can't send non-None value to a just-started generator"
assert raises(RuntimeError, lambda: list(next(iter([])) for _ in "a")) == "generator raised StopIteration"

letters = iter("abcd")
for letter in letters:
    break
assert list(zip(letters, [1])) == [("b", 1)] and list(letters) == ["d"]
assert raises(ValueError, lambda: list(zip([1], [1, 2], strict=True))) == "zip() argument 2 is longer than argument 1"
assert list(iter([1, 2, 3].pop, 1)) == [3, 2]
assert list(map(pow, [2], [3])) + list(filter(None, [0, 1])) + list(enumerate("a", 5)) == [8, 1, (5, "a")]
assert (max([], default=3), max(1, 2, key=lambda n: -n), min("ba"), sum([[1]], [])) == (3, 1, "a", [1])
assert repr(sorted([1, True, 1.0, 2], reverse=True)) == "[2, 1, True, 1.0]"
