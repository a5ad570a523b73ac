"""What a result says, before it is written in any one format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cpcompare.core.status import Verdict

# The columns that hold no numbers.
_WORDS = ("solver", "student", "file", "instance", "measure", "status", "verdict")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Drawing:
    """Text whose lines and spaces matter."""

    text: str


@dataclass(frozen=True)
class Code(Drawing):
    """Python for the reader to copy, so nothing is added to its lines."""


@dataclass(frozen=True)
class Conclusion:
    verdict: Verdict
    text: str


@dataclass(frozen=True)
class Table:
    """Cells of text, by column. The first column names the row."""

    columns: dict[str, list[str]]
    caption: str = ""
    spare: tuple[str, ...] = ()  # columns to leave out rather than split a table that is too wide

    @property
    def rows(self) -> list[tuple[str, ...]]:
        return list(zip(*self.columns.values(), strict=True))

    @property
    def alignments(self) -> list[str]:
        return ["left" if header in _WORDS else "right" for header in self.columns]

    def narrowed(self, width_of: Callable[[str], float], room: float) -> Iterator["Table"]:
        """Split a table that is too wide, repeating its first column."""
        widths = {name: max(map(width_of, [name, *cells])) for name, cells in self.columns.items()}
        for name in self.spare:
            if sum(widths.values()) > room:
                widths.pop(name, None)
        first, *others = widths
        parts = [[first]]
        for name in others:
            if len(parts[-1]) > 1 and sum(widths[kept] for kept in [*parts[-1], name]) > room:
                parts.append([first])
            parts[-1].append(name)
        return (Table({name: self.columns[name] for name in part}) for part in parts)


@dataclass(frozen=True)
class Facts:
    """Names, each with a few words."""

    items: Mapping[str, object]
    caption: str = ""


Block = Heading | Note | Drawing | Conclusion | Table | Facts


@dataclass(frozen=True)
class Plot:
    svg: bytes
    description: str


@dataclass(frozen=True)
class Figure:
    caption: str
    svg: str | None  # our own markup, in which users' text is escaped already
    text: str  # shown where there is no SVG


@dataclass(frozen=True)
class Command:
    text: str


class SourceFile(NamedTuple):
    name: str
    users: Sequence[str]  # the names under which an index links to it
    text: str


@dataclass(frozen=True)
class SourceFiles:
    files: Sequence[SourceFile]


PageBlock = Block | Plot | Figure | Command | SourceFiles


@dataclass(frozen=True)
class Handout:
    """A part of a page that can be shown and printed alone. The row of its name links to it."""

    name: str
    subject: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    """A result, ready for any format. Parts are functions: a format pays for what it shows."""

    verdict: Verdict | None
    blocks: Callable[[], Iterable[Block]]  # for people
    data: Callable[[], dict[str, Any]]  # for JSON
    columns: Sequence[str]  # for CSV
    rows: Callable[[], Iterable[Iterable[object]]]
    sections: Callable[[], Mapping[str, Iterable[PageBlock]]] = dict  # what a page adds, by heading
    own_formats: Mapping[str, Callable[[], str]] = field(default_factory=dict)  # it writes these


def machine_facts(environment: Mapping[str, object]) -> list[Facts]:
    """The section of a page that says where a result was measured."""
    names = {"cpu": "Processor"} | {
        key: key.title() for key in ("cores", "system", "python", "packages", "date")
    }
    facts = {name: environment[key] for key, name in names.items() if environment.get(key)}
    if isinstance(packages := facts.get("Packages"), dict):
        facts["Packages"] = ", ".join(f"{name} {version}" for name, version in packages.items())
    return [Facts(facts)] if facts else []
