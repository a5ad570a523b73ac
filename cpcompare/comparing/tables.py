"""The tables of a report, as rows of plain text."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from operator import attrgetter
from statistics import median

from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.verdict import best_result
from cpcompare.core.solutions import Mode
from cpcompare.core.status import Status, Verdict
from cpcompare.core.wording import digits, duration, figures, number
from cpcompare.reporting.document import Table

_COUNTERS = ("nodes", "checks", "backtracks", "pruned", "steps")
_NOTHING = "-"


def solvers_table(comparison: Comparison, stats: bool) -> Table:
    """One instance: a row for each solver."""
    results = comparison.results
    base = ratio_base(results)

    def column(cell: Callable[[Result], object]) -> list[str]:
        return [str(cell(result) or _NOTHING) for result in results]

    columns = {
        "solver": column(lambda one: one.solver),
        "answer": column(lambda one: _answer(one, comparison.mode)),
        "time": column(lambda one: one.seconds and duration(one.seconds)),
        "spread": column(_spread),
        "build": column(lambda one: one.build_seconds and duration(one.build_seconds)),
        "ratio": column(lambda one: _ratio(one, base)),
    }
    if not any(map(_building_matters, results)):
        del columns["build"]
    for name in _counters(results, stats):
        columns[name] = [_counter(getattr(one, name)) for one in results]
    columns["memory"] = column(lambda one: one.peak_memory_mb and f"{one.peak_memory_mb:,.0f} MB")
    columns["status"] = column(lambda one: one.status)
    return Table(columns, spare=("build", "memory") if stats else ())


def ratio_base(results: Sequence[Result]) -> Result | None:
    """The fastest right row that does the whole job. One that only counts is the last resort."""
    timed = [result for result in results if result.seconds and result.status is Status.OK]
    return min(timed, key=attrgetter("counts_only", "seconds"), default=None)


def sweep_tables(group: Sequence[Comparison], stats: bool) -> Iterator[Table]:
    """A sweep: a row for each size, and a column for each solver."""
    sizes = {group[0].swept[0]: [str(one.position) for one in group]}
    solvers = by_solver(group)
    answers = {"answer": [_agreed_answer(one) for one in group]}
    if any(one.up_to_symmetry is not None for one in group):
        answers["classes"] = [_counter(one.up_to_symmetry) for one in group]
    times = {name: list(map(_time_or_status, results)) for name, results in solvers.items()}
    verdicts = {"verdict": [str(one.verdict) for one in group]}
    agreed = all(one.verdict is Verdict.AGREE for one in group)
    yield Table(sizes | answers | times | verdicts, spare=("verdict",) if agreed else ())
    if any(result.trials for one in group for result in one.results):
        yield Table(sizes | _filled(solvers, _success), "successes")
    for name in _counters([one for row in solvers.values() for one in row], stats) if stats else ():
        cells = _filled(solvers, lambda one, name=name: _counter(getattr(one, name)))  # type: ignore[misc]
        yield Table(sizes | cells, name)


def instances_table(group: Sequence[Comparison], stats: bool) -> Table:
    """A file of many instances: a row for each solver, over the instances that it solved."""
    solvers = by_solver(group)
    solved = [
        [one for one in results if one and one.status is Status.OK] for results in solvers.values()
    ]
    columns = {
        "solver": list(solvers),
        "solved": [f"{len(results)}/{len(group)}" for results in solved],
    }
    summaries: dict[str, Callable[[list[float]], float]] = {
        "total": sum,
        "median": median,
        "worst": max,
    }
    for header, summary in summaries.items():
        columns[header] = [
            duration(summary([one.seconds or 0 for one in results])) if results else _NOTHING
            for results in solved
        ]
    for name in _counters([one for results in solved for one in results], stats):
        counted = ([getattr(one, name) for one in results] for results in solved)
        columns[name] = [
            _counter(sum(values) if values and None not in values else None) for values in counted
        ]
    columns["status"] = [_statuses(results) for results in solvers.values()]
    return Table(columns)


def by_solver(group: Sequence[Comparison]) -> dict[str, list[Result | None]]:
    """Each solver's result on each instance; None where an interruption came first."""
    named = [{result.solver: result for result in one.results} for one in group]
    return {name: [row.get(name) for row in named] for row in named for name in row}


def _filled(
    solvers: dict[str, list[Result | None]], cell: Callable[[Result], str]
) -> dict[str, list[str]]:
    columns = {
        name: [cell(one) if one else _NOTHING for one in results]
        for name, results in solvers.items()
    }
    return {name: cells for name, cells in columns.items() if set(cells) != {_NOTHING}}


def _counters(results: Sequence[Result | None], stats: bool) -> list[str]:
    used = [
        name for name in _COUNTERS if any(getattr(one, name, None) is not None for one in results)
    ]
    return list(dict.fromkeys(["nodes", *used])) if stats else ["nodes"]


def _counter(value: int | None) -> str:
    return _NOTHING if value is None else number(value, 15)


def _answer(result: Result, mode: Mode) -> str | None:
    if result.objective is not None:
        return number(result.objective, 23) + ("" if result.proven else " (unproven)")
    if result.solution is not None:
        return "found"
    if result.count is None:
        return None
    return number(result.count, 23) if mode is Mode.COUNT else "none"


def _agreed_answer(comparison: Comparison) -> str:
    right = [result for result in comparison.results if result.status is Status.OK]
    if not right and (unproven := best_result(comparison)):
        right = [unproven]
    answers = {_answer(one, comparison.mode) for one in right}
    return " or ".join(sorted(filter(None, answers))) or _NOTHING


def _spread(result: Result) -> str | None:
    if not (result.spread and result.seconds):
        return None
    low, high = result.spread
    return f"±{(high - low) / 2 / result.seconds:.0%}"


def _ratio(result: Result, base: Result | None) -> str | None:
    if result.status is not Status.OK or not (result.seconds and base and base.seconds):
        return None
    ratio = result.seconds / base.seconds
    return f"{figures(ratio) if ratio >= 0.1 else digits(Decimal(f'{ratio:.1e}'))}x"


def _building_matters(result: Result) -> bool:
    return (result.build_seconds or 0) >= max(1e-3, 0.05 * (result.seconds or 0))


def _time_or_status(result: Result | None) -> str:
    if result is None:
        return _NOTHING
    if result.status is Status.OK:
        return duration(result.seconds or 0)
    return f"{result.status}" + (
        "" if result.objective is None else f" at {number(result.objective)}"
    )


def _success(result: Result) -> str:
    return f"{result.trials.successes}/{result.trials.runs}" if result.trials else _NOTHING


def _statuses(results: Sequence[Result | None]) -> str:
    statuses = [one.status for one in results if one and one.status is not Status.OK]
    return ", ".join(f"{statuses.count(one)} {one}" for one in dict.fromkeys(statuses)) or "ok"
