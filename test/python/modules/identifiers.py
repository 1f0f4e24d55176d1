import base64
import hashlib
import ipaddress
import secrets
import uuid
from urllib.parse import urlencode, urlsplit


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


assert repr(uuid.uuid5(uuid.NAMESPACE_DNS, "a.test")) == (
    "UUID('7600034a-3201-5b62-8e04-371b8013e2fa')"
)
assert uuid.UUID("{12345678-1234-5678-1234-567812345678}").int % 1000 == 104
assert raised(lambda: uuid.UUID("nope")) == "ValueError: badly formed hexadecimal UUID string"
assert uuid.uuid4().version == 4 and uuid.uuid4() != uuid.uuid4()
assert (len(secrets.token_hex(4)), len(secrets.token_urlsafe()), secrets.choice("a")) == (
    (8, 43, "a")
)
assert hashlib.sha256(b"ann").hexdigest()[:16] == "49915e0d7d4b402e"
assert raised(lambda: hashlib.md5("ann")) == "TypeError: Strings must be encoded before hashing"
assert base64.urlsafe_b64decode(base64.urlsafe_b64encode(b"\xfb\xff")) == b"\xfb\xff"
assert urlencode({"a": [1, "b c"], "é": None}, doseq=True) == "a=1&a=b+c&%C3%A9=None"
assert urlsplit("https://[::1]:8/x?y")._replace(query="").geturl() == "https://[::1]:8/x"

network = ipaddress.ip_network("192.0.2.5/255.255.255.252", strict=False)
assert repr((network, list(network.hosts()), network[-1].reverse_pointer)) == (
    "(IPv4Network('192.0.2.4/30'), [IPv4Address('192.0.2.5'), IPv4Address('192.0.2.6')], '7.2.0.192.in-addr.arpa')"
)
assert raised(lambda: ipaddress.ip_network("192.0.2.5/24")) == (
    "ValueError: 192.0.2.5/24 has host bits set"
)
assert raised(lambda: ipaddress.ip_address("01.2.3.4")) == (
    "ValueError: '01.2.3.4' does not appear to be an IPv4 or IPv6 address"
)
assert [str(ipaddress.ip_address(a)) for a in ("2001:DB8:0:0:1:0:0:0", "::", "::ffff:1.2.3.4", "0:1::")] == (
    ["2001:db8:0:0:1::", "::", "::ffff:102:304", "0:1::"]
)
assert [ipaddress.ip_address(a).is_global for a in ("10.0.0.1", "100.64.0.1", "9.9.9.9", "fe80::1")] == (
    [False, False, True, False]
)
