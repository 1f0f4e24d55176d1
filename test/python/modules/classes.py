import abc
import copy
import dataclasses
from dataclasses import InitVar, asdict, astuple, dataclass, field, fields, replace
from typing import ClassVar, Generic, List, NamedTuple, NewType, Optional, Protocol, TypedDict, TypeVar


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


@dataclass(order=True)
class Mailbox:
    made: ClassVar[int] = 0
    name: str
    tags: List[str] = field(default_factory=list, compare=False)
    scale: InitVar[int] = 1
    quota: int = field(init=False, repr=False)

    def __post_init__(self, scale):
        self.quota = 10 * scale


@dataclass
class Shared(Mailbox):
    owners: dict = field(default_factory=dict, kw_only=True)


shared = Shared("info", ["a"], 3, owners={"ann": Mailbox("ann")})
assert repr(shared) == (
    "Shared(name='info', tags=['a'], owners={'ann': Mailbox(name='ann', tags=[])})"
)
assert asdict(shared) == (
    {"name": "info", "tags": ["a"], "quota": 30, "owners": {"ann": {"name": "ann", "tags": [], "quota": 10}}}
)
assert astuple(Mailbox("b")) == ("b", [], 10)
assert [f.name for f in fields(Shared)] == ["name", "tags", "quota", "owners"]
assert Mailbox("a", ["x"]) == Mailbox("a") < Mailbox("b")
assert repr(replace(Mailbox("a"), name="z")) == "Mailbox(name='z', tags=[])"
assert raised(lambda: Mailbox()) == (
    "TypeError: Mailbox.__init__() missing 1 required positional argument: 'name'"
)
assert raised(lambda: Mailbox("a", nmae=1)) == (
    "TypeError: Mailbox.__init__() got an unexpected keyword argument 'nmae'"
)
assert raised(lambda: hash(shared)) == "TypeError: unhashable type: 'Shared'"
assert raised(lambda: dataclass(type("Bad", (), {"__annotations__": {"x": list}, "x": []}))) == (
    "ValueError: mutable default <class 'list'> for field x is not allowed: use default_factory"
)
assert dataclasses.is_dataclass(shared) and not dataclasses.is_dataclass(1)

clone = copy.deepcopy(shared)
assert clone == shared and clone.owners["ann"] is not shared.owners["ann"]
assert copy.copy(shared).tags is shared.tags
loop = [1]
loop.append(loop)
twin = copy.deepcopy(loop)
assert twin[1] is twin is not loop

T = TypeVar("T")
Ids = Optional[List[NewType("Id", str)]]


class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item


class Bill(NamedTuple):
    account: str
    cents: int = 0

    @property
    def euros(self):
        return self.cents / 100


class Row(TypedDict, total=False):
    id: str


class Named(Protocol):
    def name(self) -> str: ...


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...


class Square(Shape):
    def area(self):
        return 4


assert Box[int](1).item == 1
assert repr((Bill("a", 250), Bill("a", 250).euros)) == "(Bill(account='a', cents=250), 2.5)"
assert repr(NamedTuple("Pair", [("a", int), ("b", int)])(1, 2)) == "Pair(a=1, b=2)"
assert Row(id="a") == {"id": "a"}
assert Square().area() == 4
assert raised(lambda: Shape()) == (
    "TypeError: Can't instantiate abstract class Shape with abstract method area"
)
