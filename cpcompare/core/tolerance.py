"""When two values of an objective are the same: exactly, unless one of them was a float."""

from collections.abc import Collection
from decimal import Decimal
from math import frexp

from cpcompare.core.values import Number

TOLERANCE = Decimal("1e-11")  # a share of the larger value, or of 1 if both are smaller
_WHOLE_BELOW = 1e15  # from about here, floats are whole because they have been rounded


class Rounded(Decimal):
    """A float, kept to 12 figures. Sums taken in another order differ in their last ones."""


class Residue(Rounded):
    """A float with few binary digits, such as what is left when larger terms cancel."""


def from_float(value: float) -> Number:
    """The number to report and compare for a float."""
    if value.is_integer() and abs(value) < _WHOLE_BELOW:
        return int(value)
    short = (frexp(value)[0] * 2**26).is_integer()
    return (Residue if short else Rounded)(f"{value:.12g}")


def same(first: Number, second: Number) -> bool:
    """Whether two values are equal, or differ only as the rounding of floats can make them."""
    if first == second:
        return True
    if not (isinstance(first, Rounded) or isinstance(second, Rounded)):
        return False
    a, b = Decimal(first), Decimal(second)
    if not (a.is_finite() and b.is_finite()):
        return False
    return abs(a - b) <= TOLERANCE * max(abs(a), abs(b), Decimal(1))


def too_small(values: Collection[Number]) -> bool:
    """Whether values are the `same` only for being tiny, as unequal probabilities can be."""
    if not any(type(value) is Rounded and abs(value) < 1 for value in values):
        return False
    return (max(values) - min(values)) * 10**6 > max(max(values), -min(values))


def beats(value: Number, other: Number, maximize: bool) -> bool:
    """Whether a value is better than another by more than rounding."""
    return (value > other if maximize else value < other) and not same(value, other)
