"""A kind of file has a table of formats. The user names one, or the first that fits is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cpcompare.core.errors import InputError
from cpcompare.readers.sheet import Sheet, quote

_Sheet = TypeVar("_Sheet", bound=Sheet)
_Content = TypeVar("_Content")


@dataclass(frozen=True)
class Format(Generic[_Sheet, _Content]):
    """One format of file. `read` does not rely on `recognises`, and refuses with the cause."""

    name: str
    summary: str  # for `cpcompare list`
    read: Callable[[_Sheet], _Content]
    recognises: Callable[[_Sheet], object] = lambda _: True  # a table's last format takes the rest
    unmistakable: bool = False  # its files say what they are, so no other format may read them


def format_named(
    name: object, formats: Sequence[Format[_Sheet, _Content]]
) -> Format[_Sheet, _Content]:
    """Find a format by its name, in any letter case."""
    for candidate in formats:
        if candidate.name == str(name).strip().lower().replace("_", "-"):
            return candidate
    names = ", ".join(candidate.name for candidate in formats)
    raise InputError(f"unknown format {quote(str(name))}: choose from {names}")


def read_sheet(
    sheet: _Sheet, formats: Sequence[Format[_Sheet, _Content]], name: str | None = None
) -> _Content:
    """Read a file in the format of this name, or else in the first that recognises it."""
    if name is None:
        found = next(candidate for candidate in formats if candidate.recognises(sheet))
        sheet.format = found.name
        return found.read(sheet)
    chosen = format_named(name, formats)
    sheet.format, sheet.forced = chosen.name, True
    own = next((each for each in formats if each.unmistakable and each.recognises(sheet)), chosen)
    if own is not chosen and not (chosen.unmistakable and chosen.recognises(sheet)):
        advice = "leave out --input-format"
        raise sheet.error(None, f"this file is in the format {own.name}, not {name}: {advice}")
    try:
        return chosen.read(sheet)
    except InputError as error:
        raise InputError(f"{error} (read as {chosen.name}, as --input-format says)") from None
