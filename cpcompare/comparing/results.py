"""What a run found. The fields here are the keys of the JSON report."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from cpcompare.core.problem import Mode, Number, Published, Solution

GAVE_UP = "gave up, which does not show that there is no solution"  # a local search's note


class Status(StrEnum):
    OK = "ok"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    SKIPPED = "skipped"

    @property
    def at_fault(self) -> bool:
        return self in (Status.WRONG, Status.ERROR)


class Verdict(StrEnum):
    AGREE = "agree"
    DISAGREE = "disagree"
    INCONCLUSIVE = "inconclusive"

    @property
    def exit_code(self) -> int:
        return {"agree": 0, "disagree": 1, "inconclusive": 3}[self]


@dataclass(frozen=True)
class Witness:
    """One solution that shows a solver to be wrong."""

    kind: str  # invalid, repeated, missing, extra or better
    solution: Solution
    drawing: str | None = None


@dataclass(frozen=True)
class Trials:
    """A local search, run once with each of several seeds."""

    runs: int
    successes: int
    success_rate: float
    steps: tuple[int, ...]  # of each success


@dataclass(frozen=True)
class Result:
    """One solver on one instance."""

    solver: str
    status: Status
    count: int | None = None  # outside `count` mode: 0 if there is provably no solution
    objective: Number | None = None
    solution: Solution | None = None
    digest: str | None = None  # of the set of solutions, if every one was checked
    nodes: int | None = None
    seconds: float | None = None
    build_seconds: float | None = None
    samples: tuple[float, ...] = ()
    peak_memory_mb: float | None = None
    note: str | None = None
    proven: bool | None = None  # in `best` mode: whether the search ran to its end
    distinct: bool | None = None  # whether it is certain that no solution came twice
    up_to_symmetry: int | None = None
    checks: int | None = None
    backtracks: int | None = None
    pruned: int | None = None
    steps: int | None = None
    branches: int | None = None  # CP-SAT's own count, which is not one of nodes
    trials: Trials | None = None
    witness: Witness | None = None
    calibration: float | None = None  # seconds that a fixed loop took beside the timed passes

    @property
    def spread(self) -> tuple[float, float] | None:
        """The least and greatest of the samples, without their outer quarters."""
        times, outer = sorted(self.samples), len(self.samples) // 4
        return (times[outer], times[-1 - outer]) if len(times) > 1 else None


@dataclass(frozen=True)
class Comparison:
    """Every solver on one instance."""

    problem: str
    instance: dict[str, Any]
    mode: Mode
    verdict: Verdict
    published: Published | None
    results: tuple[Result, ...]
    title: str = ""
    summary: str = ""  # the reason for the verdict
    notes: tuple[str, ...] = ()
    maximize: bool = False
    up_to_symmetry: int | None = None
    example: Solution | None = None  # a solution that passed the checker; the best, in `best`
    drawing: str | None = None  # of the example
    fingerprint: str | None = None  # of what the solvers were given


@dataclass(frozen=True)
class Settings:
    """How solvers are run and judged."""

    timeout: float = 10.0
    memory: float = 2048.0  # in MB
    repeat: int | None = None  # None adapts to the run's length
    seed: int = 0
    threads: int = 1
    strict: bool = False


@dataclass(frozen=True)
class Change:
    """One way in which a row differs from its baseline."""

    instance: str
    solver: str
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Regression:
    """A run set against a saved one."""

    file: str
    verdict: Verdict
    rows_compared: int
    changes: tuple[Change, ...]
    versions: tuple[str, ...]  # those that differ
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Listing:
    """Source as it was when the run began: a user's file, or the parts of ours that were used."""

    file: str
    solvers: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Report:
    """A whole run. `print` it for the table; a notebook shows it by itself."""

    verdict: Verdict
    comparisons: tuple[Comparison, ...] = field(repr=False)
    environment: dict[str, Any] = field(default_factory=dict, repr=False)
    settings: Settings = field(default=Settings(), repr=False)
    command: tuple[str, ...] = ()  # the arguments that run it again
    interrupted: bool = False
    baseline: Regression | None = field(default=None, repr=False)
    sources: tuple[Listing, ...] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The report as its JSON form holds it."""
        from cpcompare.reporting.json_form import to_dict

        return to_dict(self)

    def render(self, format: str = "table", stats: bool = False) -> str:
        """The report as table, markdown, latex, csv, json or html."""
        from cpcompare.reporting.formats import render

        return render(self, format, stats)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from cpcompare.comparing.document import blocks
        from cpcompare.reporting.markup import as_html

        return as_html(blocks(self))
