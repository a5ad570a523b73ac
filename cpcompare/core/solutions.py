"""Solutions, the numbers in them, and the modes that say which of them are wanted."""

from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from enum import StrEnum
from typing import Any

Solution = tuple[Any, ...]  # of ints, in every built-in problem
Number = int | Decimal


class Mode(StrEnum):
    COUNT = "count"
    FIRST = "first"
    BEST = "best"


def unscaled(value: Number, decimals: int) -> Number:
    """Turn a solver's integer back into the user's number, exactly."""
    if not decimals:
        return value
    whole, fraction = divmod(abs(int(value)), 10**decimals)
    text = f"{'-' if value < 0 else ''}{whole}.{fraction:0{decimals}}".rstrip("0")
    return Decimal(text) if fraction else int(text[:-1])


def plain(value: Any) -> Any:
    """Copy a solution into one form, so that a list, an array and a tuple of it are equal."""
    if type(value) in (int, str):
        return value
    if isinstance(value, Mapping):
        return {plain(key): plain(value[key]) for key in sorted(value, key=repr)}
    if isinstance(value, Set):
        items = list(map(plain, value))
        return tuple(sorted(items, key=None if all(type(item) is int for item in items) else repr))
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, list | tuple | range | Iterator):
        return tuple(map(plain, value))
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if " object at 0x" in repr(value):  # it shows only an address
        raise TypeError(f"a solution holds a {type(value).__name__}, which needs a __repr__")
    return value
