"""The plain values that pass between processes: instances, solutions, and the mode."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from hashlib import blake2b
from typing import Any, TypeVar

Solution = tuple[Any, ...]  # of ints, in every built-in problem
Number = int | Decimal
Options = Mapping[str, Any]
_Record = TypeVar("_Record")


class Mode(StrEnum):
    """Which solutions are wanted."""

    COUNT = "count"
    FIRST = "first"
    BEST = "best"


@dataclass(frozen=True)
class Published:
    """A count (in `count` and `first` mode) or an optimum (in `best`) known from elsewhere."""

    value: Number
    source: str

    @staticmethod
    def term(sequence: Sequence[int], index: int, source: str) -> "Published | None":
        """One term of a published sequence, if the sequence reaches that far."""
        return Published(sequence[index], source) if 0 <= index < len(sequence) else None


@dataclass(frozen=True)
class ReadAs:
    """How an instance file was understood. Reports say it, so that a misreading shows."""

    format: str  # its name for --input-format
    held: str  # "10 vertices and 15 edges"

    def about(self, path: object, others: int = 0) -> str:
        """The sentence for a report. `others` is how many more instances came from the file."""
        name = "Standard input" if path == "-" else path
        more = f", and {others:,} more instance{'s' if others > 1 else ''}" if others else ""
        return f"{name} was read as {self.format}: {self.held}{more}"


@dataclass(frozen=True)
class Instance:
    """One case of a problem. Everything in it is a plain value, so it can go to a worker."""

    title: str  # "n=8", "petersen, 3 colours"
    options: dict[str, Any]  # the options that build it again, as JSON holds them
    args: dict[str, Any]  # the keyword arguments of every solver
    view: dict[str, Any] = field(default_factory=dict)  # only for people: names, coordinates
    decimals: int = 0  # solvers' integers are the user's numbers times 10**decimals
    published: Published | None = None
    notes: tuple[str, ...] = ()  # said with the verdict
    warnings: tuple[str, ...] = ()  # said on standard error before the run
    read_as: ReadAs | None = None  # if it came from a file
    maximize: bool = False  # for a problem that leaves the direction to its instances

    @property
    def fingerprint(self) -> str:
        """A hash of what the solvers are given. Saved files hold it, so it must never change."""
        return blake2b(repr(sorted(self.args.items())).encode(), digest_size=8).hexdigest()


def updated(record: _Record, **fields: Any) -> _Record:
    """`dataclasses.replace` without its checks, which take longer than solving an easy instance."""
    copy = object.__new__(type(record))
    vars(copy).update(vars(record), **fields)
    return copy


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
