"""Many instances in a few figures, in which no run that met a limit is dropped.

A run that did not finish counts as the time limit, and with the counters that it had reached. One
that was not made counts as 0. A figure that would grow if such runs went on for longer is only a
*lower bound*.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, floor, inf
from statistics import fmean, stdev
from typing import Any

from cpcompare.comparing.results import Comparison, Result, by_solver
from cpcompare.core.status import Status

QUANTITIES = ("seconds", "nodes", "checks", "steps")
_QUANTILES = {"lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75, "worst": 1.0}


@dataclass(frozen=True)
class Statistics:
    lower_quartile: float
    median: float
    upper_quartile: float
    worst: float
    mean: float
    total: float
    deviation: float | None  # the sample's standard deviation, if every run finished
    lower_bounds: tuple[str, ...]  # the names of the figures that are only that


@dataclass(frozen=True)
class SolverSummary:
    solver: str
    finished: int
    unfinished: dict[str, int]  # how many runs ended in each other way
    par2: float | None  # the mean time, with twice the limit for each run that did not finish
    seconds: Statistics | None
    nodes: Statistics | None
    checks: Statistics | None
    steps: Statistics | None


@dataclass(frozen=True)
class Summary:
    """The instances at one point of a grid, or those of some files."""

    problem: str
    point: dict[str, Any]
    instances: int
    satisfiable: int
    undecided: int  # no solver showed whether they have a solution
    solvers: tuple[SolverSummary, ...]

    @property
    def shares(self) -> tuple[float, float]:
        """The least and the greatest that the share of satisfiable instances can be."""
        most = self.satisfiable + self.undecided
        return self.satisfiable / self.instances, most / self.instances


def summaries(group: Sequence[Comparison], timeout: float) -> list[Summary]:
    """One for each point of a group's grid, in their order."""
    points: dict[tuple[Any, ...], list[Comparison]] = {}
    for comparison in group:
        points.setdefault(tuple(comparison.point.values()), []).append(comparison)
    return [_summary(cases, timeout) for cases in points.values()]


def _summary(cases: Sequence[Comparison], timeout: float) -> Summary:
    answers = Counter(map(_has_solution, cases))
    rows = tuple(
        _solver_summary(name, results, timeout) for name, results in by_solver(cases).items()
    )
    return Summary(cases[0].problem, cases[0].point, len(cases), answers[True], answers[None], rows)


def _has_solution(comparison: Comparison) -> bool | None:
    trusted = [row for row in comparison.results if not row.status.at_fault]
    if any(row.solution is not None or row.count for row in trusted):
        return True
    return False if any(row.ok for row in trusted) else None


def _solver_summary(name: str, results: Sequence[Result | None], timeout: float) -> SolverSummary:
    ends = (str(row.shown_status) if row else "not run" for row in results if not (row and row.ok))
    unfinished, made = Counter(ends), list(map(_was_made, results))
    exact = [row.seconds or 0 if row and row.ok else None for row in results]
    times = (
        (time, True) if time is not None else (timeout if ran else 0, False)
        for time, ran in zip(exact, made, strict=True)
    )
    return SolverSummary(
        name,
        len(results) - unfinished.total(),
        dict(unfinished),
        fmean(2 * timeout if time is None else time for time in exact) if any(made) else None,
        _statistics(times) if any(made) else None,
        *(counter_statistics(results, counter) for counter in QUANTITIES[1:]),
    )


def _was_made(result: Result | None) -> bool:
    return result is not None and result.status is not Status.SKIPPED


def counter_statistics(results: Iterable[Result | None], name: str) -> Statistics | None:
    """Those of one counter, if some run has it. A run that lacks it did at least nothing."""
    counts = [(getattr(row, name), row.ok) if row else (None, False) for row in results]
    if all(count is None for count, _ in counts):
        return None
    return _statistics((count or 0, ok and count is not None) for count, ok in counts)


def _statistics(runs: Iterable[tuple[float, bool]]) -> Statistics:
    """Sum up values, each given with whether it is exact."""
    runs = [(min(value, 1e150), exact) for value, exact in runs]  # a damaged report may hold more
    least = sorted(value for value, _ in runs)
    most = sorted(value if exact else inf for value, exact in runs)
    figures, bounds = {}, []
    for name, share in _QUANTILES.items():
        place = share * (len(runs) - 1)
        below, above = floor(place), ceil(place)
        figures[name] = least[below] + (least[above] - least[below]) * (place - below)
        if (least[below], least[above]) != (most[below], most[above]):
            bounds.append(name)
    whole = most[-1] < inf
    return Statistics(
        **figures,
        mean=fmean(least),
        total=sum(least),
        deviation=stdev(least) if whole and least[1:] else None,
        lower_bounds=() if whole else (*bounds, "mean", "total"),
    )
