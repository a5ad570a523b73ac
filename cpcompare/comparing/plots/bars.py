"""One instance: a bar for each solver."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from cpcompare.comparing.plots.panel import COLORS, GREY, INK, RED, Key, Panel, outcome
from cpcompare.comparing.plots.scales import drawable, log_ticks, round_count, round_time, spread
from cpcompare.comparing.results import Comparison, Result
from cpcompare.core.status import Status
from cpcompare.core.wording import duration, number

_STYLES: dict[str, dict[str, Any]] = {
    "solving": {"facecolor": COLORS[0]},
    "building": {"facecolor": "#f7d58c", "edgecolor": "#a06e00", "hatch": "////", "lw": 0.6},
    "unfinished": {"facecolor": "none", "edgecolor": GREY, "ls": "--", "lw": 0.9},
    "wrong": {"facecolor": "#ffdad6", "edgecolor": RED, "hatch": "xxx", "lw": 0.9},
}
_BRIEF = 1e-4  # seconds; building that is shorter, and a small share, gets no bar of its own
_LINEAR = 20  # the widest ratio of bars that a linear axis shows well
_LABEL_ROOM = 0.3  # of the width, kept clear for the figure after the longest bar


@dataclass(frozen=True)
class _Bar:
    value: float | None  # None leaves only the label
    label: str
    kind: str
    span: tuple[float, float] | None = None
    inside: str = ""


def panels(comparison: Comparison, timeout: float) -> Iterator[Panel]:
    results = comparison.results
    if results:
        times = [_time_bars(result, timeout) for result in results]
        caption = "Medians; whiskers show the spread. A run's time is building plus solving."
        yield _panel("Time", results, times, round_time, caption)
    if counted := [result for result in results if result.nodes is not None]:
        nodes = [[_nodes_bar(result)] for result in counted]
        caption = ""
        if len(counted) < len(results):
            caption = "Left out: solvers that gave no count of nodes."
        yield _panel("Nodes", counted, nodes, round_count, caption)


def _time_bars(result: Result, timeout: float) -> list[_Bar]:
    if result.seconds is None:
        return [_unfinished(result, timeout)]
    build = result.build_seconds or 0
    if not min(_BRIEF, 0.05 * result.seconds) < build < result.seconds:
        build = 0
    solving = result.seconds - build
    span = spread(result)
    span = span and (span[0] - build, span[1] - build)
    bar = _judged(_Bar(drawable(solving), duration(solving), "solving", span), result)
    return [_Bar(drawable(build), duration(build), "building"), bar] if build else [bar]


def _nodes_bar(result: Result) -> _Bar:
    value, label = drawable(result.nodes), number(result.nodes or 0, 13)
    if result.lower_bounds:
        return _Bar(value, f"at least {label}", "unfinished")
    return _judged(_Bar(value, label, "solving"), result)


def _unfinished(result: Result, timeout: float) -> _Bar:
    if result.status.at_fault:
        return _Bar(None, outcome(result), "wrong")
    best = "" if result.objective is None else f"{number(result.objective, 11)} (unproven)"
    if outcome(result) == Status.TIMEOUT and drawable(timeout):
        return _Bar(timeout, f"over {round_time(timeout)}", "unfinished", inside=best)
    return _Bar(None, ", ".join(filter(None, (outcome(result), best))), "unfinished")


def _judged(bar: _Bar, result: Result) -> _Bar:
    return (
        replace(bar, label=f"{bar.label}, wrong", kind="wrong") if result.status.at_fault else bar
    )


def _panel(
    title: str,
    results: Sequence[Result],
    rows: Sequence[list[_Bar]],
    words: Callable[[float], str],
    caption: str,
) -> Panel:
    bars = [bar for row in rows for bar in row if bar.value]
    kinds = [kind for kind in _STYLES if any(bar.kind == kind for bar in bars)]
    if title == "Nodes" or kinds == ["solving"]:
        kinds = []
    keys = [Key(Patch(**_STYLES[kind]), "", kind) for kind in kinds]
    names = [
        Key(Patch(), result.solver, color=RED if result.status.at_fault else INK)
        for result in results
    ]
    values = [bar.value for bar in bars if bar.value] or [1.0]
    logarithmic = max(values) > _LINEAR * min(values)
    values += [bar.span[1] for bar in bars if bar.span and drawable(bar.span[1])]
    draw = partial(_draw, rows, partial(_log if logarithmic else _linear, values, words))
    height = 0.15 + 0.36 * len(rows)
    return Panel(
        f"{title}, on a log scale" if logarithmic else title, draw, keys, caption, height, names
    )


def _log(values: Sequence[float], words: Callable[[float], str], axes: Axes) -> None:
    low = min(values) / 3
    limits = (low, low * (max(values) / low) ** (1 / (1 - _LABEL_ROOM)))
    axes.set(xscale="log", xlim=limits)
    log_ticks(axes.xaxis, (low, max(values) * 3), words, 4)


def _linear(values: Sequence[float], words: Callable[[float], str], axes: Axes) -> None:
    axes.set_xlim(0, max(values) / (1 - _LABEL_ROOM))
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))


def _draw(rows: Sequence[list[_Bar]], scale: Callable[[Axes], None], axes: Axes) -> None:
    scale(axes)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.grid(False, axis="y")
    for position, row in enumerate(rows):
        for index, bar in enumerate(row):
            y = position + 0.42 * (index - (len(row) - 1) / 2)
            _bar(bar, y, 0.56 if len(row) == 1 else 0.36, axes)


def _bar(bar: _Bar, y: float, thickness: float, axes: Axes) -> None:
    left = axes.get_xlim()[0]
    end = bar.value or left
    if bar.value:
        axes.barh(y, end - left, thickness, left, zorder=2, **_STYLES[bar.kind])
    if bar.value and bar.span:
        axes.plot(bar.span, (y, y), color=INK, lw=1, marker="|", markersize=5, zorder=3)
        end = max(end, bar.span[1])
    color = {"wrong": RED, "solving": INK}.get(bar.kind, GREY)
    style: dict[str, Any] = {"color": color, "size": "small", "va": "center"}
    for text, x in ((bar.label, end), (bar.inside, left)):
        if text:
            axes.annotate(text, (x, y), (5, 0), textcoords="offset points", **style)
