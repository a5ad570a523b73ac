"""The word that stands beside a number: a unit, which must match, or a multiplier."""

import re

from cpcompare.readers.decimals import quote
from cpcompare.readers.sheet import Sheet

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
    "eur": "eur|euros?",
    "usd": "usd|dollars?",
}


def unit(word: str) -> str | None:
    """One spelling for each unit that we know."""
    return next((name for name, forms in _UNITS.items() if re.fullmatch(forms, word.lower())), None)


def differ(one: str, other: str) -> bool:
    return (unit(one) or one.lower()) != (unit(other) or other.lower())


def pass_over(sheet: Sheet, line: int, number: str, word: str | None) -> None:
    """Leave out the word after a number, unless the number would mean less without it."""
    if word and _MULTIPLIER.fullmatch(word):
        raise sheet.error(line, f"{quote(f'{number} {word}')}: write the number out in digits")
    if word and not unit(word):
        sheet.warn(line, f"{quote(word)} after {number} is taken for a unit, and ignored")
