"""A report as plots: bars for one instance, curves for a sweep, solved against time for many."""

from collections.abc import Iterator, Sequence

from cpcompare.comparing.blocks import extent
from cpcompare.comparing.plots import bars, grid, solved, sweep
from cpcompare.comparing.plots.figure import Sheet, draw, sheet
from cpcompare.comparing.plots.panel import Panel
from cpcompare.comparing.results import Comparison, Run, is_sweep_of_sizes

__all__ = ["draw", "figure", "panels", "plot"]


def plot(report: Run, format: str) -> bytes:
    """Every plot of a report on one sheet, as png, svg or pdf."""
    return draw(list(panels(report)), format, _title(report))


def figure(report: Run) -> Sheet:
    """The same as a matplotlib figure."""
    return sheet(list(panels(report)), "png", _title(report))


def panels(report: Run) -> Iterator[Panel]:
    for group in report.groups():
        timeout = report.limit(group)
        if len(group) == 1:
            yield from bars.panels(group[0], timeout)
        elif is_sweep_of_sizes(group):
            yield from sweep.panels(group, timeout)
        elif len({tuple(comparison.point.values()) for comparison in group}) > 1:
            yield from grid.panels(group, timeout)
        else:
            yield from solved.panels(group)


def _title(report: Run) -> str:
    title = "; ".join(map(_about, report.groups())) or "Nothing was measured"
    if any(comparison.disturbed for comparison in report.comparisons):
        title += " (times disturbed)"
    return f"{title} (interrupted)" if report.interrupted else title


def _about(group: Sequence[Comparison]) -> str:
    first = group[0]
    what = extent(group) if len(group) > 1 else first.label
    return ", ".join(filter(None, (first.problem, what, first.mode, first.saved_in)))
