from enum import Enum
from fractions import Fraction


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error)


# Equal keys are one key, whatever their classes.
class Caseless(str):
    def __hash__(self):
        return hash(self.lower())

    def __eq__(self, other):
        return self.lower() == str(other).lower()


class Name:
    def __init__(self, text):
        self.text = text

    def __hash__(self):
        return hash(self.text)

    def __eq__(self, other):
        return self.text == getattr(other, "text", other)


class Role(str, Enum):
    admin = "admin"


assert len({Caseless("Ann"), Caseless("ANN"), "ann"}) == 1 and "Ann" not in {Caseless("Ann")}
assert {"ann": 1}[Caseless("ANN")] == 1 and {"Ann": 1}.get(Caseless("Ann")) is None
assert Name("a") in {"a"} and "a" in {Name("a")} and {"a": 1}[Name("a")] == {Name("a"): 1}["a"]
assert Role.admin in {"admin"} and {"admin": 1}[Role.admin] == 1


class Strict(Name):
    __hash__ = Name.__hash__

    def __eq__(self, other):
        return self.text == other.text


assert len({Strict("a"), Strict("a"), Strict(""), "b"} | {"c"}) == 4 and {"b"} | {Name("b")} == {"b"}
numbered = {-2: "a", -1: "b", 0: "c", 3: "d", "": "e"}
assert [numbered[Fraction(n)] for n in (-2, -1, 0, 3)] == list("abcd")
assert numbered[3 + 0j] == "d" and numbered[False] == "c" and numbered[Caseless("")] == "e"
colliding = {(-1,): 1, (-2,): 2, (-1, -2): 3, (-2, -1): 4, (-1, -1): 5}
del colliding[-2, -1], colliding[-2,],
assert colliding == {(-1,): 1, (-1, -2): 3, (-1, -1): 5} and (-2, -1) not in colliding
assert hash((2**31 - 1, 2**31, -5, 65535)) == 3831035484568154760


# None in place of a special method turns the operation off.
class Closed(list):
    __bool__ = __contains__ = __iadd__ = __eq__ = None


for use in [bool, lambda c: 1 in c, lambda c: c == 1, hash]:
    assert outcome(lambda: use(Closed())) is TypeError
assert outcome(lambda: sum([b"a"], b"")) is TypeError


class Backwards(dict):
    def __iter__(self):
        return reversed(list(super().keys()))

    def keys(self):
        return list(self)


assert list(dict(Backwards(a=1, b=2))) == ["b", "a"]


class Growing:
    size = 1

    def __getitem__(self, at):
        return range(self.size)[at]


growing = Growing()
spent = iter(growing)
assert list(spent) == [0]
growing.size = 5
assert list(spent) == []


class Finished:
    def __iter__(self):
        return self

    def __next__(self):
        raise StopIteration("result")


def relay():
    yield (yield from Finished())


assert list(relay()) == ["result"]


class Pair:
    __match_args__ = ("x",)
    x = 1


def matched_twice():
    match Pair():
        case Pair(1, x=1):
            pass


assert outcome(matched_twice) is TypeError

# An exception raised again takes the one being handled as its context, and closes no cycle.
first, second = KeyError(), OSError()
try:
    try:
        raise first
    except KeyError:
        try:
            raise second
        except OSError:
            raise first
except KeyError:
    assert first.__context__ is second and second.__context__ is None

assert [f(1, 2) for f in (lambda a, b: a + b + c for c, _ in [(3, 4)])] == [6]
