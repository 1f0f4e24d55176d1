import csv
import io
import json
import re
import string
import textwrap
import unicodedata
from datetime import date
from decimal import Decimal


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Encoder(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


assert json.dumps({"a": {2, 1}}, cls=Encoder) == '{"a": [1, 2]}'
assert raised(lambda: json.dumps(date(2026, 1, 2), cls=Encoder)) == (
    "TypeError: Object of type date is not JSON serializable"
)
assert json.dumps([date(2026, 1, 2), {}], default=str, indent=1) == '[\n "2026-01-02",\n {}\n]'
assert raised(lambda: json.dumps({(1,): 2})) == (
    "TypeError: keys must be str, int, float, bool or None, not tuple"
)
assert repr(json.loads('{"a": 1.10}', parse_float=Decimal, object_pairs_hook=list)) == (
    "[('a', Decimal('1.10'))]"
)
assert raised(lambda: json.loads('{\n "a": }')) == (
    "JSONDecodeError: Expecting value: line 2 column 7 (char 8)"
)
assert repr(json.load(io.StringIO("[1e400, -0]"))) == "[inf, 0]"

assert repr(re.compile("a(?P<b>b)", re.I | re.M)) == (
    "re.compile('a(?P<b>b)', re.IGNORECASE|re.MULTILINE)"
)
assert repr(re.search("b+", "😀bb")) == "<re.Match object; span=(1, 3), match='bb'>"
assert re.sub(r"\d", lambda m: str(int(m[0]) * 2), "a1b7", count=1) == "a2b7"
assert re.compile("^b|c").search("abc", 1).span() == (2, 3)
assert re.findall(rb"\w+", "aé b".encode()) == [b"a", b"b"]
assert re.match("(?P<a>x)|(?P<b>y)", "y").lastgroup == "b"
assert raised(lambda: re.match("(a)", "a").group(2)) == "IndexError: no such group"
assert raised(lambda: re.compile("a(")) == "error: missing ), unterminated subpattern at position 1"
assert raised(lambda: re.compile("(?<=a+)")) == "error: look-behind requires fixed-width pattern"
assert raised(lambda: re.compile(r"\p{L}")) == "error: bad escape \\p at position 0"
assert raised(lambda: re.sub("a", r"\1", "a")) == "error: invalid group reference 1 at position 1"
assert raised(lambda: re.match("a", None)) == (
    "TypeError: expected string or bytes-like object, got 'NoneType'"
)
assert len(re.match("(?:(a)|b)*", "ab" * 50000)[0]) == 100000

out = io.StringIO()
writer = csv.DictWriter(out, ["a", "b"], restval="-")
writer.writeheader()
writer.writerows([{"a": "x,y"}, {"a": None, "b": 1.5}])
assert out.getvalue() == 'a,b\r\n"x,y",-\r\n,1.5\r\n'
assert raised(lambda: writer.writerow({"c": 1})) == (
    "ValueError: dict contains fields not in fieldnames: 'c'"
)
out.seek(0)
assert (out.readline(), out.read(2), out.tell(), out.write("😀"), out.readlines()) == (
    ("a,b\r\n", '"x', 7, 1, ['y",-\r\n', ",1.5\r\n"])
)
print("a", 1, file=out)
out.close()
assert raised(lambda: out.getvalue()) == "ValueError: I/O operation on closed file"

assert string.Template("$a ${b}c $$").substitute({"a": 1}, b=2) == "1 2c $"
assert string.Template("$a $ $b").safe_substitute(a=1) == "1 $ $b"
assert raised(lambda: string.Template("$a").substitute()) == "KeyError: 'a'"
assert string.capwords("ann  o'neil") == "Ann O'neil"
assert textwrap.TextWrapper(width=5).fill("aaa bbb") == "aaa\nbbb"
assert textwrap.indent("a\n\nb", "> ") == "> a\n\n> b"
assert [unicodedata.combining(c) for c in unicodedata.normalize("NFKD", "éç²")] == (
    [0, 230, 0, 202, 0]
)
assert [unicodedata.category(c) for c in "aA1 -€"] == ["Ll", "Lu", "Nd", "Zs", "Pd", "Sc"]
