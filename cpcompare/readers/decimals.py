"""Numbers as people write them, kept exact."""

import re
from collections.abc import Iterable
from fractions import Fraction

Exact = int | Fraction

MAX_LENGTH = 64  # of one written number

_GAPS = "'\u2019_\u00a0\u2009\u202f"  # these only ever separate thousands
_FORMS = {
    mark: re.compile(
        rf"[+-]?(?=\{mark}?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{other}{_GAPS}]\d{{3}})+)"
        rf"(?:\{mark}\d*)?(?:[eE][+-]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, other in (".,", ",.")
}
_CURRENCY = "$\u20ac\u00a3\u00a5\u20b9"
_FIGURES = rf"[\d.,][\d.,{_GAPS}]*+(?:[eE][+-]?\d+)?+"
_UNIT_AFTER = re.compile(rf"([+-]?{_FIGURES}) ?([^\W\d_]+|[{_CURRENCY}%\u00b0])")
_UNIT_BEFORE = re.compile(rf"([+-]?)([{_CURRENCY}]|[A-Z]{{3}}(?= )) ?([+-]?{_FIGURES})")


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= MAX_LENGTH


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_number(text: str) -> bool:
    return is_digits(text) or bool(decimal_marks(text))


def decimal_marks(text: str) -> str:
    """The decimal marks with which the text is a number: `.`, `,`, both or neither."""
    if len(text) > MAX_LENGTH or text[:1].isalpha():
        return ""
    return "".join([mark for mark, form in _FORMS.items() if form.fullmatch(text)])


def split_unit(text: str) -> tuple[str, str]:
    """Split `4 kg` or `$5` into its number and its unit. Any other text has no unit."""
    number = unit = ""
    if text.replace(".", "").isdigit() or len(text) > 2 * MAX_LENGTH:
        return text, ""
    if after := _UNIT_AFTER.fullmatch(text):
        number, unit = after.groups()
    elif before := _UNIT_BEFORE.fullmatch(text):
        number, unit = before[1] + before[3], before[2]
    return (number, unit) if unit and is_number(number) else (text, "")


def exact(text: str, mark: str) -> Exact:
    """The value of a text for which `mark` is one of `decimal_marks`."""
    if mark == "." and is_digits(text.replace(".", "", 1)):
        whole, _, part = text.partition(".")
        value = Fraction(int(whole + part), 10 ** len(part))
    else:
        value = Fraction(re.sub(rf"[^\deE+\-{mark}]", "", text).replace(",", "."))
    return value.numerator if value.denominator == 1 else value


def places(numbers: Iterable[Exact]) -> int:
    """The fewest decimal places in which all these decimal numbers can be written."""
    count = 0
    for denominator in {number.denominator for number in numbers}:
        while 10**count % denominator:
            count += 1
    return count
