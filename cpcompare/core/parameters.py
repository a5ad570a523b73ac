"""Parsers for option values, which come as text from a shell or as values from Python."""

import operator
import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeVar

from cpcompare.core.errors import InputError
from cpcompare.core.problem import Parameter

MAX_SWEEP = 1000
_Value = TypeVar("_Value")


class Sweep(tuple[Any, ...]):
    """The values of an option that makes one instance for each."""


def whole_number(low: int, high: int) -> Callable[[Any], int]:
    """Make a parser of one integer from `low` to `high`."""

    def parse(value: Any) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]+(_[0-9]+)*\s*", value):
            number = int(value.strip()[:100].rstrip("_"))  # any longer is out of range too
        elif hasattr(value, "__index__") and not isinstance(value, bool):
            number = operator.index(value)
        else:
            raise InputError(f"{value!r} is not a whole number")
        if not low <= number <= high:
            shown = number if abs(number) < 10**30 else "that number"
            raise InputError(f"{shown} is out of range: it must be from {low:,} to {high:,}")
        return number

    return parse


def positive_number(high: float) -> Callable[[Any], float]:
    """Make a parser of one real number above 0 and at most `high`."""

    def parse(value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"{value!r} is not a number") from None
        if not 0 < number <= high:
            raise InputError(f"{value} is out of range: it must be above 0, at most {high:,.0f}")
        return number

    return parse


def size(what: str, low: int, high: int, default: int | None = None) -> Parameter:
    """Make the parameter `n`, which takes one size or a sweep: 8, 4..12, 4-12 or 4,6,8."""
    size_of = whole_number(low, high)

    def span(item: Any) -> range:
        ends = isinstance(item, str) and re.fullmatch(
            r"\s*(-?\w+?)\s*(?:\.\.|-)\s*(-?\w+)\s*", item
        )
        first, last = map(size_of, ends.groups() if ends else (item, item))
        if first > last:
            raise InputError(f"{item} runs backwards: write {last}..{first}")
        return range(first, last + 1)

    def parse(value: Any) -> Sweep:
        if isinstance(value, str):
            if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})*,0[0-9]{2}(,[0-9]{3})*", value):
                raise InputError(
                    f"commas separate sizes: for one size, write {value.replace(',', '')}"
                )
            value = value.split(",")
        items = value if isinstance(value, Iterable) else [value]
        sizes = list(islice((n for item in items for n in span(item)), MAX_SWEEP + 1))
        if not 0 < len(sizes) <= MAX_SWEEP:
            raise InputError(f"a sweep holds from 1 to {MAX_SWEEP:,} sizes")
        return Sweep(dict.fromkeys(sizes))

    return Parameter("n", f"{what}, {low:,} to {high:,}", parse, default)


def parsed(name: str, parse: Callable[[Any], _Value], value: Any) -> _Value:
    """Parse an option's value, and name the option if that fails."""
    try:
        return parse(value)
    except InputError as error:
        raise InputError(f"{flag(name)}: {error}") from None


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")
