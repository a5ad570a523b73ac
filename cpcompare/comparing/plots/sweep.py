"""A sweep: time and nodes against n, on log axes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import floor, log2, log10
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation

from cpcompare.comparing.plots.growth import NOISE_FLOOR, Growth, fit
from cpcompare.comparing.plots.panel import (
    FAINT,
    GREY,
    OTHER_SOLVERS,
    RED,
    Key,
    Panel,
    batches,
    filled,
    line_key,
    look,
    outcome,
)
from cpcompare.comparing.plots.scales import (
    decades,
    drawable,
    log_ticks,
    round_count,
    round_time,
    spread,
)
from cpcompare.comparing.results import Comparison, Result, by_solver
from cpcompare.core.status import Status

_TIMES = "\N{MULTIPLICATION SIGN}"
_RING: dict[str, Any] = {"marker": "o", "color": RED, "mfc": "none", "ms": 12, "mew": 1.8, "ls": ""}
_MOST_MARKERS = 25


@dataclass(frozen=True)
class _Curve:
    results: dict[int, Result]  # by size, ascending
    costs: dict[int, float]
    bounds: dict[int, float]  # in place of the costs of runs that did not finish
    growth: Growth | None


@dataclass(frozen=True)
class _Chart:
    """One quantity for every solver. Its panels share their limits."""

    curves: dict[str, _Curve]
    sizes: list[int]
    doubling: bool  # n is on a log axis too, and a step is a doubling
    timeout: float | None  # None for nodes

    @property
    def has_stops(self) -> bool:
        return any(
            _stopped(result) for curve in self.curves.values() for result in curve.results.values()
        )


def panels(group: Sequence[Comparison], timeout: float) -> Iterator[Panel]:
    group = sorted(group, key=lambda comparison: comparison.position)
    sizes = [comparison.position for comparison in group]
    gaps = {after - before for before, after in pairwise(sizes)}
    doubling = 0 < 30 * sizes[0] <= sizes[-1] and len(gaps) > 1
    rows = {
        name: {n: result for n, result in zip(sizes, results, strict=True) if result}
        for name, results in by_solver(group).items()
    }
    times = {name: _curve(row, "seconds", NOISE_FLOOR, doubling) for name, row in rows.items()}
    nodes = {name: _curve(row, "nodes", 0, doubling) for name, row in rows.items()}
    yield from _panels(_Chart(times, sizes, doubling, drawable(timeout) or 1), "Time")
    yield from _panels(_Chart(nodes, sizes, doubling, None), "Nodes")


def _curve(results: dict[int, Result], field: str, noise: float, doubling: bool) -> _Curve:
    costs = {n: cost for n, result in results.items() if (cost := drawable(getattr(result, field)))}
    bounds = {n: costs.pop(n) for n in list(costs) if results[n].lower_bounds}
    right = {log2(n) if doubling else n: cost for n, cost in costs.items() if results[n].ok}
    return _Curve(results, costs, bounds, fit(right, noise))


def _panels(chart: _Chart, quantity: str) -> Iterator[Panel]:
    """The panels of time, or of nodes. A solver has the same look in both."""
    for number, names in batches(list(chart.curves)):
        keys = [
            line_key(name, index, _factor(curve.growth), curve.results.values())
            for index, name in enumerate(names)
            if (curve := chart.curves[name]).costs or curve.bounds or chart.timeout
        ]
        if any(key.color == RED for key in keys):
            keys.append(Key(Line2D([], [], **_RING), "", "where it failed", RED))
        caption = _caption(chart) + (OTHER_SOLVERS if number else "")
        if any(chart.curves[name].bounds for name in names):
            caption += " A filled mark is a lower bound: the search did not finish."
        if keys:
            yield Panel(quantity + number, partial(_draw, chart, names), keys, caption)


def _caption(chart: _Chart) -> str:
    step = "doubling of n" if chart.doubling else "step of 1 in n"
    fitted = f"{_TIMES} is the growth per {step}, fitted (pale band) to the largest sizes"
    rest = "Solvers with equal counts share a line."
    if chart.timeout:
        fitted, rest = (
            f"{fitted} that took over {round_time(NOISE_FLOOR)}",
            "Whiskers show the spread.",
        )
    return f"{fitted}. {rest}" if any(curve.growth for curve in chart.curves.values()) else rest


def _factor(growth: Growth | None) -> str:
    """Write a growth factor, with enough decimals to tell slow growth from none."""
    if growth is None:
        return ""
    change = max(abs(growth.factor - 1), 1e-5)
    return f"{_TIMES}{growth.factor:,.{max(1, 1 - floor(log10(change)))}f}"


def _stopped(result: Result) -> bool:
    return result.seconds is None and result.status not in (Status.OK, Status.SKIPPED)


def _draw(chart: _Chart, names: Sequence[str], axes: Axes) -> None:
    _frame(chart, axes)
    for name, curve in chart.curves.items():
        if name not in names:
            axes.plot(list(curve.costs), list(curve.costs.values()), color=FAINT, lw=1, zorder=1)
    curves = [chart.curves[name] for name in names]
    for index, curve in enumerate(curves):
        twins = sum(_coincide(curve, later) for later in curves[index + 1 :])
        _line(chart, curve, look(index) | {"markersize": 5 + 3.5 * min(twins, 2)}, axes)
        if curve.bounds:
            axes.plot(list(curve.bounds), list(curve.bounds.values()), **filled(index))
        if chart.timeout:
            _whiskers(curve, look(index)["color"], axes)
    if chart.timeout:
        _stops(curves, chart.timeout, axes)


def _frame(chart: _Chart, axes: Axes) -> None:
    values = [
        cost for curve in chart.curves.values() for cost in (curve.costs | curve.bounds).values()
    ]
    low, high = decades(values)
    if chart.timeout and chart.has_stops:
        low, high = decades([*values, chart.timeout])
        high *= (high / low) ** 0.03
        label = f"time limit, {round_time(chart.timeout)}: a filled mark did not finish"
        axes.axhline(chart.timeout, color=GREY, lw=0.8, ls="--", zorder=1)
        place = axes.get_yaxis_transform()
        axes.annotate(
            label, (0, chart.timeout), (4, 8), place, "offset points", color=GREY, size="small"
        )
    axes.set(yscale="log", ylim=(low, high), xlabel="n")
    log_ticks(axes.yaxis, (low, high), round_time if chart.timeout else round_count, 11)
    first, last = chart.sizes[0], chart.sizes[-1]
    if chart.doubling:
        axes.set(xscale="log", xlim=decades(chart.sizes))
        log_ticks(axes.xaxis, decades(chart.sizes), round_count, 5)
    else:
        room = max(last - first, 1) * 0.07
        axes.set_xlim(first - room, last + room)
        axes.xaxis.set_major_locator(MaxNLocator(12 if last < 1000 else 6, integer=True))


def _coincide(curve: _Curve, other: _Curve) -> bool:
    """Solvers that search the same tree draw the same line: their markers then nest."""
    shared = curve.costs.keys() & other.costs.keys()
    return bool(shared) and all(curve.costs[n] == other.costs[n] for n in shared)


def _line(chart: _Chart, curve: _Curve, style: dict[str, Any], axes: Axes) -> None:
    every = 1 + len(curve.costs) // _MOST_MARKERS
    axes.plot(list(curve.costs), list(curve.costs.values()), markevery=every, zorder=3, **style)
    if growth := curve.growth:
        ends = (growth.first, growth.last)
        sizes = [2**end for end in ends] if chart.doubling else ends
        axes.plot(sizes, list(map(growth.at, ends)), color=style["color"], lw=5, alpha=0.13)
    if wrong := {n: cost for n, cost in curve.costs.items() if curve.results[n].status.at_fault}:
        axes.plot(list(wrong), list(wrong.values()), zorder=5, **_RING)


def _whiskers(curve: _Curve, color: str, axes: Axes) -> None:
    spans = {n: span for n, result in curve.results.items() if (span := spread(result))}
    lows, highs = ([span[end] for span in spans.values()] for end in (0, 1))
    axes.vlines(list(spans), lows, highs, color=color, lw=1, zorder=2.5)


def _stops(curves: Sequence[_Curve], timeout: float, axes: Axes) -> None:
    """Mark unfinished runs on the limit's line, side by side where several share a size."""
    stops = [[n for n, result in curve.results.items() if _stopped(result)] for curve in curves]
    crowds, placed = Counter(n for sizes in stops for n in sizes), Counter[int]()
    for index, (curve, sizes) in enumerate(zip(curves, stops, strict=True)):
        style: dict[str, Any] = filled(index) | {"clip_on": False}
        for n in sizes:
            inches = (placed[n] - (crowds[n] - 1) / 2) * min(0.1, 0.42 / crowds[n])
            placed[n] += 1
            place = axes.transData + ScaledTranslation(inches, 0, axes.figure.dpi_scale_trans)
            axes.plot(n, timeout, transform=place, **style)
            if curve.results[n].status.at_fault:
                axes.plot(n, timeout, transform=place, zorder=5, **_RING)
            before = max((size for size in curve.results if size < n), default=n)
            if before in curve.costs and outcome(curve.results[n]) == Status.TIMEOUT:
                lead = ([before, n], [curve.costs[before], timeout])
                axes.plot(*lead, color=style["color"], ls=":", lw=1.2)
