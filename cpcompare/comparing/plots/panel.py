"""What the kinds of plot share: a panel, its legend, and the looks of lines."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from cpcompare.comparing.results import Result
from cpcompare.core.status import Cause, Status

INK, GREY, FAINT, RED = "#1f2937", "#5b6575", "#d9dee6", "#b3151b"

# Okabe and Ito's colours, which colour-blind readers can tell apart. Their yellow is too pale
# for a line on white, so a dark violet stands in for it.
COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000", "#5d3a9b")
OTHER_SOLVERS = " Grey lines are the other solvers."  # ends the caption of a numbered panel
_MARKERS = "osD^vp<>"


@dataclass(frozen=True)
class Key:
    """One entry of a legend."""

    sample: Artist
    name: str
    remark: str = ""
    color: str = INK


@dataclass(frozen=True)
class Panel:
    """One pair of axes, with its legend below."""

    title: str
    draw: Callable[[Axes], None]
    keys: Sequence[Key] = ()
    caption: str = ""
    height: float = 2.9  # of the axes, in inches
    rows: Sequence[Key] = ()  # names down the left side, from the top


def look(index: int) -> dict[str, Any]:
    """The style of a panel's line. Markers are hollow, so that one does not hide another."""
    color, marker = COLORS[index], _MARKERS[index]
    return {"color": color, "marker": marker, "markersize": 5, "mfc": "white", "mew": 1.3}


def filled(index: int) -> dict[str, Any]:
    """The same line's marker for a run that did not finish."""
    return look(index) | {"mfc": COLORS[index], "ls": "", "zorder": 4}


def line_key(name: str, index: int, remark: str, results: Iterable[Result | None]) -> Key:
    """A solver's entry, which says how it failed or stopped, if not just by running out of time."""
    runs = [result for result in results if result]
    if mishaps := set(map(outcome, runs)) - {Status.OK, Status.SKIPPED, Status.TIMEOUT}:
        remark = f"{remark} ({', '.join(sorted(mishaps))})".lstrip()
    color = RED if any(result.status.at_fault for result in runs) else INK
    return Key(Line2D([], [], **look(index)), name, remark, color)


def batches(names: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    """Share lines evenly among panels, so that no look is used twice in one. Number the panels."""
    count = ceil(len(names) / len(COLORS))
    for index in range(count):
        start, end = (ceil(len(names) * edge / count) for edge in (index, index + 1))
        yield f" ({index + 1} of {count})" if count > 1 else "", names[start:end]


def outcome(result: Result) -> str:
    """The status in words. Only a true timeout has used all its time."""
    if result.status is Status.MEMORY:
        return "too deep" if result.cause is Cause.TOO_DEEP else "out of memory"
    return "crashed" if result.status is Status.ERROR else str(result.shown_status)
