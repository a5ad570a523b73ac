"""A *sweep* gives a numeric option several values. Several sweeps make a *grid* of points."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from math import prod
from typing import Any

from cpcompare.core.errors import InputError

MAX_SWEEP = 1000  # values of one option, other than the seed
MAX_GRID = 100_000  # instances of all the sweeps together

_NUMBER = (
    r"\s*([+-]?(?:[0-9][0-9_]{0,40}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?)\s*"
)
_SPAN = re.compile(rf"{_NUMBER}(?:\.\.|-){_NUMBER}(?::{_NUMBER})?")
_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})*,0[0-9]{2}(,[0-9]{3})*")


class Sweep(tuple[Any, ...]):
    """The values of an option that makes one instance for each."""

    passed_over: tuple[str, ...] = ()  # of a folder's files, if the values are the others


def sweepable(parse_one: Callable[[Any], Any], most: int = MAX_SWEEP) -> Callable[[Any], Any]:
    """Let a parser of one number also take 4..12, 10..50:10, 0.3,0.5, or an iterable."""

    def parse(value: Any) -> Any:
        if isinstance(value, str):
            if _THOUSANDS.fullmatch(value):
                whole = value.replace(",", "")
                raise InputError(f"commas separate the values of a sweep: for one, write {whole}")
            value = value.split(",")
        if not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
            return parse_one(value)
        values = list(islice((one for item in value for one in _span(item, parse_one)), most + 1))
        if not 0 < len(values) <= most:
            raise InputError(f"a sweep holds from 1 to {most:,} values")
        if len(values) > 1 and (odd := [one for one in values if not is_number(one)]):
            raise InputError(f"{odd[0]!r} is not a number")
        return Sweep(dict.fromkeys(values)) if len(values) > 1 else values[0]

    return parse


def is_number(value: object) -> bool:
    """Whether a value can be a point of a sweep."""
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300


def _span(item: Any, parse_one: Callable[[Any], Any]) -> Iterator[Any]:
    """The values of FIRST..LAST:STEP, counted in decimals so that 0.1..0.3:0.1 ends at 0.3."""
    if not isinstance(item, str):
        yield parse_one(item.item() if getattr(item, "ndim", None) == 0 else item)
        return
    if not (found := _SPAN.fullmatch(item)):
        if ".." in item or ":" in item:
            raise InputError(f"{item!r} is not a range like 4..12 or 10..50:10")
        yield parse_one(item)
        return
    for end in found.groups()[:2]:
        parse_one(end)
    first, last, step = (Decimal(text or 1) for text in found.groups())
    if first > last:
        raise InputError(f"{item} runs backwards: write {found[2]}..{found[1]}")
    if step <= 0:
        raise InputError(f"the step of {item} must be above 0")
    if found[3] is None and (first != int(first) or last != int(last)):
        raise InputError(f"give {item} a step, as in {item}:0.1")
    whole = all("." not in (text or "") for text in found.groups()) and step == int(step)
    while first <= last:
        yield parse_one(int(first) if whole and first == int(first) else float(first))
        first += step


class Grid:
    """Each combination of the sweeps among some options. The seed changes fastest."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        names = sorted(options, key=lambda name: (name == "seed", name == "input"))
        self.sweeps = {name: options[name] for name in names if isinstance(options[name], Sweep)}
        self.size = prod(map(len, self.sweeps.values()))

    @property
    def swept(self) -> tuple[str, ...]:
        """The numeric options that vary."""
        varied = (name for name, values in self.sweeps.items() if len(values) > 1)
        return tuple(name for name in varied if name != "input")

    def point(self, index: int) -> dict[str, Any]:
        """The values of one combination."""
        point = {}
        for name, values in reversed(self.sweeps.items()):
            index, place = divmod(index, len(values))
            point[name] = values[place]
        return dict(reversed(point.items()))

    def extremes(self) -> Iterator[dict[str, Any]]:
        """The points with every option at its least, and at its greatest."""
        for extreme in (min, max):
            yield {name: extreme(values) for name, values in self.sweeps.items()}
