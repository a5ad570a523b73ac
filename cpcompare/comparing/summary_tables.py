"""The tables that sum up many instances: those of files, and of each point of a grid."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from cpcompare.comparing.results import Comparison, by_solver
from cpcompare.comparing.summary import (
    QUANTITIES,
    SolverSummary,
    Statistics,
    Summary,
    counter_statistics,
)
from cpcompare.comparing.tables import AT_LEAST, NOTHING, counter_names, point_column
from cpcompare.core.wording import amount, duration, figures, number
from cpcompare.reporting.document import Table


def instances_table(group: Sequence[Comparison], summary: Summary, stats: bool) -> Table:
    """Files: a row for each solver, over every instance."""
    rows, results = summary.solvers, by_solver(group)
    columns = {
        "solver": [row.solver for row in rows],
        "solved": [f"{row.finished}/{summary.instances}" for row in rows],
    }
    for figure in ("total", "median", "worst"):
        columns[figure] = [_cell(row.seconds, figure, "seconds") for row in rows]
    for name in counter_names(chain(*results.values()), stats):
        counted = (counter_statistics(each, name) for each in results.values())
        columns[name] = [_cell(statistics, "total", name) for statistics in counted]
    columns["PAR2"] = [NOTHING if row.par2 is None else duration(row.par2) for row in rows]
    return Table(columns | {"status": list(map(_status, rows))})


def point_table(summary: Summary) -> Table:
    """One point: for each solver, a row for its time and one for each of its counters."""
    cells: list[dict[str, str]] = []
    for row in summary.solvers:
        finished = f"{row.finished}/{summary.instances}"
        about = {"solver": row.solver, "finished": finished, "status": _status(row)}
        for name in QUANTITIES:
            if (statistics := getattr(row, name)) or name == "seconds":
                ends = (_cell(statistics, f"{end}_quartile", name) for end in ("lower", "upper"))
                cells.append(
                    about
                    | {"measure": "time" if name == "seconds" else name}
                    | {figure: _cell(statistics, figure, name) for figure in ("median", "mean")}
                    | {"middle half": " to ".join(ends) if statistics else NOTHING}
                )
                about = {"solver": row.solver}
    headers = ("solver", "finished", "measure", "median", "mean", "middle half", "status")
    undecided = f", {summary.undecided:,} undecided" if summary.undecided else ""
    caption = (
        f"{point_name(summary.point)}{': ' if summary.point else ''}{summary.satisfiable:,} of "
        f"{amount(summary.instances, 'instance')} satisfiable ({_share(summary)}){undecided}"
    )
    return Table({name: [row.get(name, "") for row in cells] for name in headers}, caption)


def overview_tables(points: Sequence[Summary]) -> Iterator[Table]:
    """A row for each point, and a column for each solver."""
    named = [{row.solver: row for row in point.solvers} for point in points]
    solvers = dict.fromkeys(chain(*named))
    first = point_column([point.point for point in points])
    shares = {"satisfiable": list(map(_share, points))}
    for name in QUANTITIES:
        columns = {
            solver: [_cell(getattr(rows.get(solver), name, None), "median", name) for rows in named]
            for solver in solvers
        }
        filled = {solver: cells for solver, cells in columns.items() if set(cells) != {NOTHING}}
        if name == "seconds":
            yield Table(first | shares | columns, "median time")
        elif filled:
            yield Table(first | filled, f"median {name}")


def point_name(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value:.15g}" for name, value in point.items())


def _share(summary: Summary) -> str:
    least, most = summary.shares
    return f"{least:.0%} to {most:.0%}" if summary.undecided else f"{least:.0%}"


def _cell(statistics: Statistics | None, figure: str, quantity: str) -> str:
    if statistics is None:
        return NOTHING
    value = getattr(statistics, figure)
    if quantity == "seconds":
        text = duration(value)
    else:
        text = number(round(value), 15) if value >= 100 or value == round(value) else figures(value)
    return AT_LEAST + text if figure in statistics.lower_bounds else text


def _status(row: SolverSummary) -> str:
    return ", ".join(f"{count} {status}" for status, count in row.unfinished.items()) or "ok"
