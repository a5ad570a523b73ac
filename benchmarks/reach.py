"""The instances that must be solved within the default timeout. Most need --shared."""

from collections.abc import Iterator
from typing import Any

from benchmarks._compared import comparisons
from benchmarks.figure import Figure, public_file

_STYLES = "recursive,stack,template"
_CASES: tuple[tuple[str, dict[str, Any], str], ...] = (
    ("tsp", {"input": "gr17.tsp"}, _STYLES),
    ("knapsack", {"input": "knapPI_1_100_1000_1"}, _STYLES),
    ("knapsack", {"n": 100}, _STYLES),
    ("golomb", {"n": 8}, _STYLES),
    ("sudoku", {"input": "sudoku-top95.txt"}, _STYLES),
    ("tsp", {"input": "att48.tsp"}, "cpsat"),
    ("tsp", {"input": "berlin52.tsp"}, "cpsat"),
    ("coloring", {"input": "anna.col"}, "cpsat"),
)


def figures() -> Iterator[Figure]:
    for problem, options, solvers in _CASES:
        what = f"{problem} {options.get('input') or 'n=' + str(options['n'])}"
        if "input" in options:
            if (path := public_file(options["input"])) is None:
                yield Figure(what, "not run: the file is not under --shared")
                continue
            options = {"input": path}
        found = comparisons(problem, solvers, repeat=1, **options)
        for results in zip(*(comparison["results"] for comparison in found), strict=True):
            yield _reached(what, results)


def _reached(what: str, results: tuple[dict[str, Any], ...]) -> Figure:
    """One solver's figure, from its result on each instance."""
    failed = [result["status"] for result in results if result["status"] != "ok"]
    if failed:
        measured = f"{failed[0]} on {len(failed)} of {len(results)}"
    elif len(results) > 1:
        measured = f"all {len(results)}, the worst in {max(r['seconds'] for r in results):.3g} s"
    else:
        measured = f"proved {results[0]['objective']} in {results[0]['seconds']:.3g} s"
    return Figure(f"{what}, {results[0]['solver']}", measured, "default timeout", not failed)
