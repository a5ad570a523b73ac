"""Each library's tuned model against its textbook one, building included."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks._compared import seconds
from benchmarks._tuned_cases import CASES
from benchmarks.figure import Figure, speedup
from cpcompare.problems import load

_QUEENS_TARGETS = {"cpsat": 8, "python-constraint": 2.5}
_CASES: tuple[tuple[str, dict[str, Any], str], ...] = (
    ("gridwalk", {"n": 10}, "cpsat"),
    ("gridwalk", {"n": 10}, "python-constraint"),
    ("gridwalk", {"n": 8, "moves": "NESW"}, "cpsat"),
    ("gridwalk", {"n": 8, "moves": "NESW"}, "python-constraint"),
    ("knapsack", {"n": 500}, "cpsat"),
    ("knapsack", {"n": 20}, "python-constraint"),
    ("tsp", {"n": 9}, "python-constraint"),
    ("golomb", {"n": 9}, "cpsat"),
    ("golomb", {"n": 7}, "python-constraint"),
)


def figures() -> Iterator[Figure]:
    for library, target in _QUEENS_TARGETS.items():
        yield _gain("queens", {"n": 10}, library, target)
    for problem, options, library in (*_CASES, *CASES):
        yield _gain(problem, options, library, 2)


def _short(value: object) -> object:
    if isinstance(value, list):
        return f"{value[0]},...,{value[-1]}"
    return value.name if isinstance(value, Path) else value


def _gain(problem: str, options: dict[str, Any], library: str, at_least: float) -> Figure:
    textbook, tuned = seconds(problem, f"{library},{library}-tuned", repeat=5, **options)
    instance = ", ".join(f"{name}={_short(value)}" for name, value in options.items())
    methods = {solver.name: solver.method for solver in load(problem).solvers}
    what = f"{problem} ({instance}), {library}-tuned ({methods[f'{library}-tuned']})"
    return speedup(what, textbook, tuned, at_least)
