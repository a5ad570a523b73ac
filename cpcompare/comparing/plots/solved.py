"""A file of many instances: how many each solver solves within a given time."""

from collections.abc import Iterator, Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cpcompare.comparing.plots.panel import (
    FAINT,
    GREY,
    OTHER_SOLVERS,
    Panel,
    batches,
    line_key,
    look,
)
from cpcompare.comparing.plots.scales import decades, drawable, log_ticks, round_time
from cpcompare.comparing.results import Comparison, by_solver

_MOST_MARKERS = 12
_INSTANT = 1e-7  # seconds; where a time of zero is drawn


def panels(group: Sequence[Comparison]) -> Iterator[Panel]:
    solvers = by_solver(group)
    times = {
        name: sorted(drawable(result.seconds) or _INSTANT for result in row if result and result.ok)
        for name, row in solvers.items()
    }
    caption = "Each step up is one more instance solved. Higher and further left is better."
    for number, names in batches(list(solvers)):
        keys = [
            line_key(name, index, f"{len(times[name])}/{len(group)}", solvers[name])
            for index, name in enumerate(names)
        ]
        others = OTHER_SOLVERS if number else ""
        draw = partial(_draw, times, names, len(group))
        yield Panel(f"Instances solved{number}", draw, keys, caption + others)


def _draw(times: dict[str, list[float]], names: Sequence[str], total: int, axes: Axes) -> None:
    limits = decades(seconds for row in times.values() for seconds in row)
    axes.set(xscale="log", xlim=limits, ylim=(0, total * 1.06))
    axes.set_xlabel("time allowed for each instance")
    log_ticks(axes.xaxis, limits, round_time, 7)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.axhline(total, color=GREY, lw=0.8, ls="--", zorder=1)
    for name, row in times.items():
        if not row:
            continue
        steps = ([row[0], *row, limits[1]], [*range(len(row) + 1), len(row)])
        if name in names:
            marked = list(range(len(row), 0, -(1 + len(row) // _MOST_MARKERS)))
            axes.step(*steps, where="post", markevery=marked, zorder=3, **look(names.index(name)))
        else:
            axes.step(*steps, where="post", color=FAINT, lw=1, zorder=1)
