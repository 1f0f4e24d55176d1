def raises(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


class Base:
    tags = []

    def __init_subclass__(cls, tag=None):
        Base.tags.append(tag)

    def path(self):
        return "Base"

    @classmethod
    def make(cls, n):
        return cls.__name__, n


class Left(Base, tag="left"):
    def path(self):
        return "Left " + super().path()


class Right(Base):
    def path(self):
        return "Right " + super().path()


class Both(Left, Right):
    __secret = 1

    @classmethod
    def make(cls, n):
        return super().make(n + cls.__secret)

    @staticmethod
    def plain(n):
        return n


assert Both().path() == "Left Right Base" and Base.tags == ["left", None, None]
assert Both.make(1) == ("Both", 2) and Both().plain(3) == 3 and Both._Both__secret == 1
assert Base.__subclasses__() == [Left, Right]
assert "consistent method resolution" in raises(TypeError, lambda: type("Bad", (Base, Left), {}))
assert raises(TypeError, lambda: Base(1)) == "Base() takes no arguments"


class Doubled:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner):
        return getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, value * 2)


class Box:
    size = Doubled()

    @property
    def area(self):
        return self.size**2

    @property
    def broken(self):
        return object().absent

    def __getattr__(self, name):
        return "missing " + name


box = Box()
box.size = 2
vars(box).update(label="a")
assert (box.area, box.label, box.other, box.broken) == (16, "a", "missing other", "missing broken")
assert box.__dict__ == {"_size": 4, "label": "a"}
assert raises(AttributeError, lambda: setattr(box, "area", 1)) == "property 'area' of 'Box' object has no setter"


class Money:
    __slots__ = ("cents",)

    def __init__(self, cents):
        self.cents = cents

    def __radd__(self, other):
        return other + self.cents

    def __lt__(self, other):
        return self.cents < other.cents

    def __eq__(self, other):
        return self.cents == other.cents if isinstance(other, Money) else NotImplemented

    def __format__(self, spec):
        return format(self.cents / 100, spec)


assert sum([Money(1), Money(2)]) == 3 and max(Money(1), Money(3)) == Money(3) != 3
assert f"{Money(150):.2f}" == "1.50"
assert raises(TypeError, lambda: {Money(1)}) == "unhashable type: 'Money'"
assert raises(AttributeError, lambda: setattr(Money(1), "x", 1)) == "'Money' object has no attribute 'x'"


class Name(str):
    pass


class Even(int):
    def __new__(cls, half):
        return super().__new__(cls, half * 2)


class Echo(dict):
    def __missing__(self, key):
        return key


class Pair(tuple):
    def __new__(cls, a, b):
        return tuple.__new__(cls, (a, b))


assert {"a": 1}[Name("a")] == {Name("a"): 1}["a"] == 1 and type(Name("a").upper()) is str
assert (Even(1) + 1, "abc"[Even(1)], f"{Even(2):03d}") == (3, "c", "004")
assert Echo(a=1)["z"] == "z" and Echo().get("z") is None
assert Pair(1, 2) in {(1, 2)} and {Pair(1, 2): 3}[1, 2] == 3


class Singleton(type):
    def __call__(cls):
        if "only" not in vars(cls):
            cls.only = super().__call__()
        return cls.only


class Settings(metaclass=Singleton):
    pass


assert Settings() is Settings()


class OverQuota(ValueError):
    def __init__(self, excess):
        super().__init__(f"over by {excess}")
        self.excess = excess


assert repr(OverQuota(5)) == "OverQuota('over by 5')" and str(KeyError("a")) == "'a'"
