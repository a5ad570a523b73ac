"""A report as plots: growth for a sweep, bars for one instance, solved against time for many."""

from collections.abc import Iterator, Sequence

from cpcompare.comparing.plots import bars, solved, sweep
from cpcompare.comparing.plots.figure import draw
from cpcompare.comparing.plots.panel import Panel
from cpcompare.comparing.results import Comparison, Run

__all__ = ["draw", "panels", "plot"]


def plot(report: Run, format: str) -> bytes:
    """Every plot of a report on one sheet, as png, svg or pdf."""
    titles = [_title(group) for group in report.groups()]
    title = "; ".join(titles) or "Nothing was measured"
    if report.interrupted:
        title += " (interrupted)"
    return draw(list(panels(report)), format, title)


def panels(report: Run) -> Iterator[Panel]:
    for group in report.groups():
        timeout = group[0].timeout or report.settings.timeout
        if len(group) == 1:
            yield from bars.panels(group[0], timeout)
        elif group[0].swept:
            yield from sweep.panels(group, timeout)
        else:
            yield from solved.panels(group)


def _title(group: Sequence[Comparison]) -> str:
    first = group[0]
    instances = f"{len(group):,} {'sizes' if group[0].swept else 'instances'}"
    what = instances if len(group) > 1 else first.label
    return ", ".join(filter(None, (first.problem, what, first.mode, first.saved_in)))
