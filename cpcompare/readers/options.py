"""The options of a problem that reads files."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cpcompare.core.inputs import InMemory
from cpcompare.core.problem import Parameter
from cpcompare.readers.source import Source, open_source

if TYPE_CHECKING:
    from cpcompare.readers.formats import Format


@dataclass(frozen=True)
class FormatParser:
    """Parses `--input-format`. The reader is imported only when needed, to keep start-up short."""

    reader: str  # the module that defines FORMATS

    @property
    def formats(self) -> "Sequence[Format[Any, Any]]":
        return tuple(import_module(self.reader).FORMATS)

    def __call__(self, value: object) -> str:
        from cpcompare.readers.formats import format_named

        return format_named(value, self.formats).name


def file_parameters(what: str, reader: str) -> tuple[Parameter, Parameter]:
    """Make the parameters `input`, whose value is a `Source`, and `input_format`."""
    return (
        Parameter("input", what, _open),
        Parameter("input_format", "overrules the format that is recognised", FormatParser(reader)),
    )


def _open(value: str | InMemory) -> Source:
    if isinstance(value, InMemory):
        from cpcompare.readers.in_memory import source_of

        return source_of(value)
    return open_source(value)
