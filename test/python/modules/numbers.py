import cmath
import math
import numbers
import random
import statistics
import sys
from decimal import ROUND_DOWN, Decimal, getcontext, localcontext
from fractions import Fraction


def raised(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


assert repr([math.log(1000, 10), math.log10(1000), math.exp(1), math.sin(math.pi), math.tan(1)]) == (
    "[2.9999999999999996, 3.0, 2.718281828459045, 1.2246467991473532e-16, 1.5574077246549023]"
)
assert repr([math.log(10**400), math.hypot(3, 4), math.pow(10, -5), math.acos(0.5)]) == (
    "[921.0340371976182, 5.0, 1e-05, 1.0471975511965979]"
)
assert raised(lambda: math.sqrt(-1)) == "ValueError: math domain error"
assert raised(lambda: math.exp(1000)) == "OverflowError: math range error"
assert raised(lambda: math.factorial(-1)) == (
    "ValueError: factorial() not defined for negative values"
)
assert raised(lambda: math.floor("1")) == "TypeError: must be real number, not str"
assert (math.comb(60, 30), math.isqrt(10**40), math.ceil(Fraction(7, 2)), sys.maxsize) == (
    (118264581564861424, 100000000000000000000, 4, 9223372036854775807)
)
assert repr((cmath.polar(3 + 4j), cmath.sqrt(-4))) == "((5.0, 0.9272952180016122), 2j)"
assert [isinstance(n, numbers.Real) for n in (1, 1.5, Fraction(1), Decimal(1), "1")] == (
    [True, True, True, False, False]
)

assert repr((Fraction("3/6") + 1, Fraction("-1.25e1"), Fraction(0.75) ** -2, round(Fraction(5, 2)))) == (
    "(Fraction(3, 2), Fraction(-25, 2), Fraction(16, 9), 2)"
)
assert {0.5: "half"}[Fraction(1, 2)] == "half"
assert raised(lambda: Fraction(1, 0)) == "ZeroDivisionError: Fraction(1, 0)"
assert repr(statistics.mean([Fraction(1, 2), 1])) == "Fraction(3, 4)"
assert raised(lambda: statistics.mean([])) == (
    "StatisticsError: mean requires at least one data point"
)
assert repr(statistics.correlation([1, 2, 4], [2, 3, 9])) == "0.9798637100971994"

with localcontext() as context:
    context.prec = 4
    context.rounding = ROUND_DOWN
    third = Decimal(2) / 3
assert repr((third, getcontext().prec, Decimal(0.1) > Decimal("0.1"), round(Decimal("2.675"), 2))) == (
    "(Decimal('0.6666'), 28, True, Decimal('2.68'))"
)
assert raised(lambda: Decimal("1,5")) == "InvalidOperation: [<class 'decimal.ConversionSyntax'>]"
assert raised(lambda: Decimal(1) / 0) == "DivisionByZero: [<class 'decimal.DivisionByZero'>]"

random.seed(42)
cards = list(range(6))
random.shuffle(cards)
assert (cards, random.randint(1, 100), random.choice("abc")) == ([3, 1, 2, 4, 0, 5], 32, "a")
assert raised(lambda: Decimal(1) + 0.5).startswith("TypeError")
assert random.Random(1).randrange(1e6) == random.Random(1).randrange(10**6)
