def raises(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


def shown(*values):
    return " ".join(map(repr, values))


assert shown(7 // -2, -7 % 3, 7 % -3, divmod(-7.5, 2), 2**-1, 0 * -1, 0 / -5) == "-4 2 -2 (-4.0, 0.5) 0.5 0 -0.0"
assert shown(2**53 + 1, 10**20 // 3, 10**30 / 7, -5 >> 1) == "9007199254740993 33333333333333333333 1.4285714285714285e+29 -3"
assert 2**53 + 1 > float(2**53) and float("inf") > 10**400 and 2**64 - (2**64 - 1) == 1
assert shown(round(2.5), round(2.675, 2), round(1250, -2), True + True, True & False) == "2 2.67 1200 2 False"
assert shown(pow(3, -1, 7), 10.0**-5, 10.0**308, 1.1**100) == "5 1e-05 1e+308 13780.61233982238"
assert shown((1 + 2j) * (3 - 1j) / 2, abs(3 + 4j), complex("-j")) == "(2.5+2.5j) 5.0 -1j"
assert shown((255).to_bytes(2, "little"), int.from_bytes(b"\xff", signed=True), hex(-255)) == r"b'\xff\x00' -1 '-0xff'"
assert raises(ValueError, lambda: int("1.5")) == "invalid literal for int() with base 10: '1.5'"
assert "Exceeds the limit" in raises(ValueError, lambda: str(10**5000))

assert shown({1: "a", 1.0: "b", True: "c"}, {True: 1, 1: 2}, {(1, 2): 3}[1.0, 2]) == "{1: 'c'} {True: 2} 3"
assert (hash((1, 2)), hash(1.5), hash(-1), hash(2**70)) == (-3550055125485641917, 1152921504606846977, -2, 512)
assert shown({1, 2, 3, 100, 64, 8, -1}, set([5, 13, 21, 3])) == "{64, 1, 2, 3, 100, 8, -1} {3, 13, 21, 5}"
assert list({(1, 2), (3, 4), (0, 0)}) == [(1, 2), (3, 4), (0, 0)]
assert {1} < {1, 2} and not {1} <= {2} and set() in {frozenset()} and {1, 2} ^ {2, 3} == {1, 3}

table = {"a": 1, "b": 2, "c": 3}
assert table.keys() & {"a", "z"} == {"a"} and table.items() >= {("a", 1)}
assert table.popitem() == ("c", 3)
del table["a"]
table["a"] = 0
assert [table.popitem(), table.popitem()] == [("a", 0), ("b", 2)]

items = list(range(10))
items[2:5] = [0]
del items[::3]
items[::-2] = "xyz"
items.insert(-100, None)
assert items == [None, "z", 0, "y", 7, "x"] and items[4:0:-2] == [7, 0] and items[-100:2] == [None, "z"]
items[:] = [items]
assert repr(items) == "[[...]]"
first, *middle, last = "abcd"
assert (first, middle, last) == ("a", ["b", "c"], "d")

assert repr(range(10)[::-3]) == "range(9, -1, -3)"
assert 10**20 in range(0, 10**21, 5) and list(reversed(range(3))) == [2, 1, 0]
assert ("é😀x"[1], len("😀"), "é😀x"[::-1], "a😀b"[2:]) == ("😀", 1, "x😀é", "b") and "😀" > "\uffff"

assert shown("é", 1.0, 1, 1e2, 1_000, 0xFF, b"a" rb"\n", ..., "...") == r"'é' 1.0 1 100.0 1000 255 b'a\\n' Ellipsis '...'"
assert "\N{BULLET}\N{LATIN SMALL LETTER E WITH ACUTE}\N{GREEK SMALL LETTER PI}\\N{x}" == "•éπ\\" + "N{x}"
assert f"é{1.0} {'a'!r:>{2 + 3}} {1 + 1=} {{}}" == "é1.0   'a' 1 + 1=2 {}"

for only in "one",:
    match only, 2:
        case "one", count if count > 1:
            pass
assert count == 2
