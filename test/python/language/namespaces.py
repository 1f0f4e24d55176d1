def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error)


rate = 3
assert eval(" 2 ** 3 * rate // 5") == 4
assert eval("[n * n for n in range(rate)]") == [0, 1, 4]
assert eval("a + b", {"a": 1, "b": 2}, {"b": 5}) == 6
assert list(map(eval, ["1.0", "(1, 'a')", "max(2, 3)"])) == [1.0, (1, "a"), 3]
assert [eval("n + rate") for n in (1, 2)] == [4, 5]
for text in ["", "1 +", "x = 1", "1; 2", "1;", "01", "(1"]:
    assert outcome(lambda: eval(text)) is SyntaxError, text
assert outcome(lambda: eval("1 / 0")) is ZeroDivisionError
assert outcome(lambda: eval("rate", {})) is NameError
assert outcome(lambda: eval("len", {"__builtins__": {}})) is NameError


def outer(used, unused):
    def inner(rate):
        doubled = used * 2
        seen = dict(locals())
        return seen, eval("rate + used"), outcome(lambda: eval("unused"))

    return inner(10)


assert outer(1, 2) == ({"rate": 10, "doubled": 2, "used": 1}, 11, NameError)

names = globals()
assert "later" not in names
later = None
assert names["later"] is None and names["rate"] == 3 and "%(rate)d" % vars() == "3"


def never_called():
    return misspelt(input())


assert outcome(lambda: misspelt()) is NameError
