def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


assert "a-b".translate(str.maketrans("ab", "xy", "-")) == "xy"
assert "ab".translate(str.maketrans({"a": "<>", 98: None})) == "<>"
assert "{a[k]} {a[0]:>{w}}".format_map({"a": {"k": 1, 0: "x"}, "w": 3}) == "1   x"
assert "%*.*f|%c|%-3d|" % (6, 1, 2.25, 233, 7) == "   2.2|é|7  |"
assert raised(lambda: "%d %d" % (1,)) == "TypeError: not enough arguments for format string"
assert raised(lambda: "%d" % "1") == "TypeError: %d format: a real number is required, not str"
assert raised(lambda: "{} {0}".format(1)) == (
    "ValueError: cannot switch from automatic field numbering to manual field specification"
)
assert raised(lambda: f"{'a':d}") == "ValueError: Unknown format code 'd' for object of type 'str'"
assert f"{True} {True:>5} {1234567:,} {255:#010_b}" == "True     1 1,234,567 0b1111_1111"
assert raised(lambda: ",".join(["a", 1])) == (
    "TypeError: sequence item 1: expected str instance, int found"
)
assert raised(lambda: "a".startswith(["a"])) == (
    "TypeError: startswith first arg must be str or a tuple of str, not list"
)
assert raised(lambda: "é".encode("ascii")) == (
    "UnicodeEncodeError: 'ascii' codec can't encode character '\\xe9' in position 0: ordinal not in range(128)"
)
assert raised(lambda: b"a\xe9".decode()) == (
    "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 1: unexpected end of data"
)
assert "bücher.test".encode("idna") == b"xn--bcher-kva.test"
assert b"xn--bcher-kva.test".decode("idna") == "bücher.test"
assert "ΟΔΟΣ Σ".title() + "ᾳ ŉ".title() == "Οδος Σᾼ ʼN"
assert (b"\x01\xab\xff".hex(":"), bytes.fromhex("01 ab"), b"%d %s" % (1, b"a"), bytes(2)) == (
    ("01:ab:ff", b"\x01\xab", b"1 a", b"\x00\x00")
)
buffer = bytearray(b"abc")
buffer[1:] = b"Z"
buffer += b"!"
assert repr((buffer, buffer.lower(), buffer.pop())) == "(bytearray(b'aZ'), bytearray(b'az!'), 33)"
