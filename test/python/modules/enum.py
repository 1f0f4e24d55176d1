import json
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Color(Enum):
    RED = auto()
    GREEN = 5
    BLUE = auto()
    CRIMSON = 1

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "?" else None

    @property
    def label(self):
        return self.name.title()


assert repr(list(Color)) == "[<Color.RED: 1>, <Color.GREEN: 5>, <Color.BLUE: 6>]"
assert repr((Color(6), Color["CRIMSON"], Color("?").label, str(Color.RED), f"{Color.RED:>10}")) == (
    "(<Color.BLUE: 6>, <Color.RED: 1>, 'Red', 'Color.RED', ' Color.RED')"
)
assert (Color.RED in Color, len(Color), list(Color.__members__), Color.RED == 1) == (
    (True, 3, ["RED", "GREEN", "BLUE", "CRIMSON"], False)
)
assert raised(lambda: Color(9)) == "ValueError: 9 is not a valid Color"
assert raised(lambda: Color["PINK"]) == "KeyError: 'PINK'"
assert raised(lambda: unique(Color)) == (
    "ValueError: duplicate values found in <enum 'Color'>: CRIMSON -> RED"
)
assert raised(lambda: Color.RED < Color.BLUE) == (
    "TypeError: '<' not supported between instances of 'Color' and 'Color'"
)
assert raised(lambda: setattr(Color, "RED", 2)) == "AttributeError: cannot reassign member 'RED'"


class Status(str, Enum):
    ACTIVE = "active"


class Plan(StrEnum):
    FREE = auto()


class Level(IntEnum):
    LOW = 1
    HIGH = 2


assert repr((Status.ACTIVE, f"{Status.ACTIVE}", Status.ACTIVE.upper(), Status("active") == "active")) == (
    "(<Status.ACTIVE: 'active'>, 'Status.ACTIVE', 'ACTIVE', True)"
)
assert repr((Plan.FREE, f"{Plan.FREE}", Level.HIGH, f"{Level.HIGH:02}", Level.LOW + 1, max(Level))) == (
    "(<Plan.FREE: 'free'>, 'free', <Level.HIGH: 2>, '02', 2, <Level.HIGH: 2>)"
)
assert json.dumps({Status.ACTIVE: [Level.LOW, Plan.FREE]}) == '{"active": [1, "free"]}'
assert {"active": 1}[Status.ACTIVE] == 1


class Planet(Enum):
    EARTH = (6.0, 2)

    def __init__(self, mass, radius):
        self.density = mass / radius


class Coded(Enum):
    def __new__(cls, code, text):
        member = object.__new__(cls)
        member._value_ = code
        member.text = text
        return member

    OK = (200, "fine")


assert repr((Planet.EARTH, Planet.EARTH.density, Coded(200).text)) == (
    "(<Planet.EARTH: (6.0, 2)>, 3.0, 'fine')"
)
assert repr(list(Enum("Side", "left right"))) == "[<Side.left: 1>, <Side.right: 2>]"


class Right(Flag):
    READ = auto()
    WRITE = auto()
    SEND = auto()
    ALL = READ | WRITE | SEND


both = Right.READ | Right.WRITE
assert repr((both, str(both), ~both, both & Right.SEND, both | Right.SEND)) == (
    "(<Right.READ|WRITE: 3>, 'Right.READ|WRITE', <Right.SEND: 4>, <Right: 0>, <Right.ALL: 7>)"
)
assert repr((Right.READ in both, list(both), len(Right), both is Right(3))) == (
    "(True, [<Right.READ: 1>, <Right.WRITE: 2>], 3, True)"
)
assert repr(IntFlag("Bits", "A B").A | 2) == "<Bits.A|B: 3>"
