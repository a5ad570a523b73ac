"""The textbook ladder against python-constraint, on hard sudoku, and on many variables."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from time import perf_counter
from typing import Any

from benchmarks.figure import Figure, public_file, side_by_side, speedup

_TIMEOUT = 10


def figures() -> Iterator[Figure]:
    yield from _queens()
    yield from _top95()
    yield _long_path()


def _module(name: str) -> Any:
    return import_module(f"cpcompare.handwritten.{name}")


def _solve(stem: str, name: str, *args: object, counting: bool = False) -> Iterator[object]:
    """Build from nothing, so that no run finds its tables filled by the one before."""
    search = _module("csp.search")
    network = _module("csp.network").Network(*_module(f"{stem}_network").network(*args))
    counters = search.Counters() if counting else None
    yield from search.search(network, _module("csp.strategy").parse(name), counters)


def _expect(count: int, solutions: Iterator[object]) -> None:
    found = sum(1 for _ in solutions)
    if found != count:
        raise RuntimeError(f"found {found} solutions, not {count}")


def _queens() -> Iterator[Figure]:
    from constraint import BacktrackingSolver, Problem

    def library() -> None:
        domains, constraints = _module("queens_network").network(10)
        problem = Problem(BacktrackingSolver())
        for row, columns in enumerate(domains):
            problem.addVariable(row, columns)
        for upper, lower, test in constraints:
            problem.addConstraint(test, (upper, lower))
        _expect(724, problem.getSolutionIter())

    def ladder(counting: bool) -> None:
        _expect(724, _solve("queens", "fc-mrv", 10, counting=counting))

    theirs, ours, counted = side_by_side(library, partial(ladder, False), partial(ladder, True))
    yield speedup("10 queens, fc-mrv against BacktrackingSolver", theirs, ours, at_least=1)
    yield speedup("the same with counters on", theirs, counted)


def _top95() -> Iterator[Figure]:
    path = public_file("sudoku-top95.txt")
    if path is None:
        yield Figure("top95, mac-mrv", "not measured: needs --shared")
        return
    lines = path.read_text(encoding="ascii").split()
    grids = [tuple(map(int, line.replace(".", "0"))) for line in lines]
    for counting in (False, True):
        seconds = []
        for grid in grids:
            start = perf_counter()
            _expect(1, _solve("sudoku", "mac-mrv", grid, (3, 3), counting=counting))
            seconds.append(perf_counter() - start)
        yield Figure(
            f"top95, mac-mrv to the end of the search, counters {'on' if counting else 'off'}",
            f"slowest {max(seconds):.2f} s, all {len(seconds)} in {sum(seconds):.1f} s",
            f"each < {_TIMEOUT} s",
            max(seconds) < _TIMEOUT,
        )


def _long_path() -> Figure:
    n = 2000
    edges = [(v, v + 1) for v in range(n - 1)]
    (seconds,) = side_by_side(lambda: next(_solve("coloring", "mac-mrv-degree-lcv", n, edges, 3)))
    return Figure(f"first 3-colouring of a path of {n}, mac-mrv-degree-lcv", f"{seconds:.2f} s")
