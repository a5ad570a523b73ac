"""A kind of file has a table of formats, and is read in the first that recognises it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cpcompare.readers.sheet import Sheet

_Sheet = TypeVar("_Sheet", bound=Sheet)
_Content = TypeVar("_Content")


@dataclass(frozen=True)
class Format(Generic[_Sheet, _Content]):
    """One format of file. `read` does not rely on `recognises`, and refuses with the cause."""

    name: str
    read: Callable[[_Sheet], _Content]
    recognises: Callable[[_Sheet], object] = lambda _: True  # a table's last format takes the rest


def recognise(
    sheet: _Sheet, formats: Sequence[Format[_Sheet, _Content]]
) -> Format[_Sheet, _Content]:
    return next(candidate for candidate in formats if candidate.recognises(sheet))


def read_sheet(sheet: _Sheet, formats: Sequence[Format[_Sheet, _Content]]) -> _Content:
    return recognise(sheet, formats).read(sheet)
