"""When two values of an objective are the same: exactly, unless one of them was a float."""

from decimal import Decimal
from fractions import Fraction

from cpcompare.core.values import Number

TOLERANCE = Fraction(1, 10**11)  # a share of the larger value, or of 1 if both are smaller
_WHOLE_BELOW = 1e15  # from about here, floats are whole because they have been rounded


class Rounded(Decimal):
    """A float, kept to 12 figures. Sums taken in another order differ in their last ones."""


def from_float(value: float) -> Number:
    """The number to report and compare for a float."""
    if value.is_integer() and abs(value) < _WHOLE_BELOW:
        return int(value)
    return Rounded(f"{value:.12g}")


def same(first: Number, second: Number) -> bool:
    """Whether two values are equal, or differ only as the rounding of floats can make them."""
    if first == second:
        return True
    if not (isinstance(first, Rounded) or isinstance(second, Rounded)):
        return False
    if not (Decimal(first).is_finite() and Decimal(second).is_finite()):
        return False
    a, b = Fraction(first), Fraction(second)
    return abs(a - b) <= TOLERANCE * max(abs(a), abs(b), Fraction(1))


def beats(value: Number, other: Number, maximize: bool) -> bool:
    """Whether a value is better than another by more than rounding."""
    return (value > other if maximize else value < other) and not same(value, other)
