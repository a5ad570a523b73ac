"""Amounts with a unit, such as `4 kg` or `$5`. Units must agree, and are never converted."""

import re
from collections.abc import Iterable, Sequence

from cpcompare.readers.decimals import split_unit
from cpcompare.readers.sheet import Cell, Sheet, quote

_MULTIPLIER = re.compile(
    r"[kKMB]|(?i:(hundred|thousand|[mb]illion|milliard|lakh|crore|dozen)s?|mio|mrd|mn|bn)"
)
_UNITS = {  # each with its spellings
    "mg": "mg|milligram(me)?s?",
    "g": "gr?|gram(me)?s?",
    "kg": "kgs?|kilos?|kilogram(me)?s?",
    "t": "t|tonnes?|tons?",
    "oz": "oz|ounces?",
    "lb": "lbs?|pounds?",
    "ml": "ml|millilit(re|er)s?",
    "l": "l|lit(re|er)s?",
    "km": "km|kilomet(re|er)s?",
    "mi": "mi|miles?",
    "eur": "eur|euros?|\u20ac",
    "usd": r"usd|dollars?|\$",
    "gbp": "gbp|\u00a3",
    "jpy": "jpy|yen|\u00a5",
    "inr": "inr|rupees?|\u20b9",
}
MASSES = ("mg", "g", "kg", "t", "oz", "lb")
_SPELLINGS = re.compile("|".join(f"(?P<{name}>{forms})" for name, forms in _UNITS.items()))

Measure = tuple[int, str, str]  # a line, what is measured there, and its unit if it has one


def known_unit(word: str) -> str | None:
    """The usual spelling of a unit, or None if the word is no unit that we know."""
    match = _SPELLINGS.fullmatch(word.lower())
    return match.lastgroup if match else None


def has_known_unit(text: str) -> bool:
    unit = split_unit(text)[1]
    return bool(unit and known_unit(unit))


def without_unit(sheet: Sheet, cells: Sequence[Cell], what: str) -> tuple[list[Cell], str]:
    """Take off the unit that all these cells have, and return it too. Only 0 may go without."""
    first = next((i for i, (_, text) in enumerate(cells) if split_unit(text)[1]), None)
    if first is None:
        return list(cells), ""
    split = [split_unit(text) for _, text in cells]
    (line, text), (number, unit) = cells[first], split[first]
    for (at, other), (figure, word) in zip(cells, split, strict=True):
        if _MULTIPLIER.fullmatch(word):
            raise sheet.error(at, f"{quote(other)}: write the number out in digits")
        if not _same(word, unit) and (word or sheet.number(at, figure, what)):
            if not word and not known_unit(unit):
                raise sheet.error(line, f"{what} {quote(text)} is not a number")
            cause = f"{what} is {quote(other)} here but {quote(text)} on line {line}"
            raise sheet.error(at, f"{cause}: use one unit")
    if not known_unit(unit):
        sheet.warn(line, f"{quote(unit)} after {number} is taken for a unit, and ignored")
    return [(at, figure) for (at, _), (figure, _) in zip(cells, split, strict=True)], unit


def require_one_unit(sheet: Sheet, measures: Iterable[Measure], *, strict: bool = True) -> None:
    """Refuse amounts that must be compared, if they state different units.

    Unless `strict`, a word that may be no unit, as in `price (net)`, gets only a warning.
    """
    stated = [measure for measure in measures if measure[2]]
    for line, what, unit in stated[1:]:
        _, other, first = stated[0]
        if _same(unit, first):
            continue
        if strict or (known_unit(unit) and known_unit(first)):
            raise sheet.error(
                line, f"{what} is in {unit[:40]} and {other} in {first[:40]}: use one unit"
            )
        sheet.warn(line, f"{quote(unit)} and {quote(first)} are taken to be on the same scale")


def _same(unit: str, other: str) -> bool:
    return unit == other or (known_unit(unit) or unit.lower()) == (
        known_unit(other) or other.lower()
    )
