"""A grid: the share of satisfiable instances, and the median costs, against a swept option."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from cpcompare.comparing.plots.panel import GREY, INK, Key, Panel, batches, filled, line_key, look
from cpcompare.comparing.plots.scales import decades, drawable, log_ticks, round_count, round_time
from cpcompare.comparing.results import Comparison, by_solver
from cpcompare.comparing.summary import QUANTITIES, Statistics, Summary, summaries
from cpcompare.comparing.summary_tables import point_name

_MOST_MARKERS = 30
_MOST_SLICES = 8  # combinations of the other options that get lines
_LINEAR = 30  # costs whose greatest is within so many times their least get a linear axis
_Line = Mapping[float, Statistics]  # by the value of the option, ascending


@dataclass(frozen=True)
class _Axis:
    """The option along the bottom, and the summaries along it for each setting of the others."""

    option: str
    slices: dict[str, dict[float, Summary]]
    left_out: int

    @property
    def has_shares(self) -> bool:
        """Whether some instance has no solution."""
        return any(point.shares[1] < 1 for line in self.slices.values() for point in line.values())

    @property
    def backdrop(self) -> dict[float, Summary]:
        """The shares to draw behind the costs, if there is one line of them."""
        first, *others = self.slices.values()
        return first if self.has_shares and not others else {}


def half_way(points: Mapping[float, Summary]) -> float | None:
    """Where the share first falls, or rises, through a half, on the line between two points."""
    for (x, left), (next_x, right) in pairwise(points.items()):
        before, after = left.shares[0] - 0.5, right.shares[0] - 0.5
        if before * after <= 0 and before != after and not (left.undecided or right.undecided):
            return x + (next_x - x) * before / (before - after)
    return None


def panels(group: Sequence[Comparison], timeout: float) -> Iterator[Panel]:
    points = summaries(group, timeout)
    axis, repeated = _axis(points), len(points) < len(group)
    if axis.has_shares:
        yield _share_panel(axis)
    results = by_solver(group)
    for quantity in QUANTITIES:
        lines = dict(_lines(axis, quantity))
        what = "time" if quantity == "seconds" else quantity
        for number, names in batches(list(lines)):
            chosen = [lines[name][1] for name in names]
            keys = [
                line_key(name, index, "", results[lines[name][0]])
                for index, name in enumerate(names)
                if chosen[index]
            ]
            if not keys:
                continue
            caption = "Bands hold the middle half of the instances." if repeated else ""
            if any(_bounded(line) for line in chosen):
                caption += " A filled mark is a lower bound: too few runs finished."
            if axis.backdrop:
                caption += " The grey area is the share satisfiable, with 100% at the top."
            if axis.left_out:
                caption += f" The tables have {axis.left_out:,} more settings."
            every = [line for _, line in lines.values()]
            title = (f"Median {what}" if repeated else what.title()) + number
            yield Panel(
                title, partial(_draw_costs, axis, chosen, every, quantity), keys, caption.strip()
            )


def _axis(points: Sequence[Summary]) -> _Axis:
    """The option with the most values goes along the bottom; of equals, the last."""
    option = max(
        reversed(points[0].point), key=lambda name: len({each.point[name] for each in points})
    )
    slices: dict[str, dict[float, Summary]] = {}
    for summary in sorted(points, key=lambda each: tuple(each.point.values())):
        others = {name: value for name, value in summary.point.items() if name != option}
        slices.setdefault(point_name(others), {})[summary.point[option]] = summary
    kept = dict(list(slices.items())[:_MOST_SLICES])
    return _Axis(option, kept, len(slices) - len(kept))


def _lines(axis: _Axis, quantity: str) -> Iterator[tuple[str, tuple[str, _Line]]]:
    """Each line's name, its solver and its figures. An empty one keeps the others' looks."""
    lines: dict[tuple[str, str], dict[float, Statistics]] = {}
    for setting, points in axis.slices.items():
        for x, summary in points.items():
            for row in summary.solvers:
                line = lines.setdefault((row.solver, setting), {})
                if statistics := getattr(row, quantity):
                    line[x] = statistics
    for (solver, setting), line in lines.items():
        yield ", ".join(filter(None, (solver, setting))), (solver, line)


def _bounded(line: _Line) -> dict[float, float]:
    return {x: each.median for x, each in line.items() if "median" in each.lower_bounds}


def _share_panel(axis: _Axis) -> Panel:
    keys = [Key(Line2D([], [], **look(at)), name) for at, name in enumerate(axis.slices) if name]
    caption = ""
    if (crossing := half_way(axis.backdrop)) is not None:
        caption = f"The dashed line is where it crosses a half, at {axis.option} = {crossing:.3g}."
    if any(point.undecided for points in axis.slices.values() for point in points.values()):
        caption += " A band spans the instances that no solver decided."
    return Panel("Share satisfiable", partial(_draw_shares, axis), keys, caption.strip())


def _draw_shares(axis: _Axis, axes: Axes) -> None:
    _frame(axis, axes)
    axes.set_ylim(-0.04, 1.04)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
    for index, (name, points) in enumerate(axis.slices.items()):
        style: dict[str, Any] = _style(index, points) | ({} if name else {"color": INK})
        least, most = zip(*(summary.shares for summary in points.values()), strict=True)
        axes.plot(list(points), least, **style)
        axes.fill_between(list(points), least, most, color=style["color"], alpha=0.15, lw=0)


def _draw_costs(
    axis: _Axis, lines: Sequence[_Line], every: Sequence[_Line], quantity: str, axes: Axes
) -> None:
    _frame(axis, axes)
    if axis.backdrop:
        shares = [summary.shares[0] for summary in axis.backdrop.values()]
        place = axes.get_xaxis_transform()
        axes.fill_between(list(axis.backdrop), shares, color=GREY, alpha=0.1, lw=0, transform=place)
    _scale([each for line in every for each in line.values()], quantity, axes)
    for index, line in enumerate(lines):
        if not line:
            continue
        style, xs = _style(index, line), list(line)
        axes.plot(xs, [each.median for each in line.values()], **style)
        lower, upper = zip(
            *((each.lower_quartile, each.upper_quartile) for each in line.values()), strict=True
        )
        axes.fill_between(xs, lower, upper, color=style["color"], alpha=0.13, lw=0)
        if bounded := _bounded(line):
            axes.plot(list(bounded), list(bounded.values()), **filled(index))


def _style(index: int, points: Mapping[float, object]) -> dict[str, Any]:
    return look(index) | {"markevery": 1 + len(points) // _MOST_MARKERS, "zorder": 3}


def _frame(axis: _Axis, axes: Axes) -> None:
    axes.set_xlabel(axis.option)
    whole = all(x == int(x) for points in axis.slices.values() for x in points)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=whole, steps=[1, 2, 5, 10]))
    if (crossing := half_way(axis.backdrop)) is not None:
        axes.axvline(crossing, color=GREY, lw=0.8, ls="--", zorder=1)


def _scale(figures: Sequence[Statistics], quantity: str, axes: Axes) -> None:
    """A peak shows best on a linear axis, and solvers that are far apart on a logarithmic one."""
    words = round_time if quantity == "seconds" else round_count
    medians = list(filter(None, (drawable(each.median) for each in figures))) or [1]
    ends = (drawable(end) for each in figures for end in (each.lower_quartile, each.upper_quartile))
    values = [*medians, *filter(None, ends)]
    if max(medians) <= _LINEAR * min(medians):
        axes.set_ylim(0, 1.06 * max(values))
        axes.yaxis.set_major_locator(
            MaxNLocator(6, integer=quantity != "seconds", steps=[1, 2, 5, 10])
        )
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))
    else:
        axes.set(yscale="log", ylim=decades(values))
        log_ticks(axes.yaxis, decades(values), words, 11)
