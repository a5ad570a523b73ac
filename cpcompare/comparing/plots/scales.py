"""The axes of time and nodes: what fits on a log scale, its limits, and its ticks."""

import re
from collections.abc import Callable, Iterable
from math import ceil, floor, log10

from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator

from cpcompare.comparing.results import Result
from cpcompare.core.wording import duration

_LARGEST = 1e30  # only a damaged report holds more


def drawable(value: float | None) -> float | None:
    """The value, if a log axis has a place for it."""
    return float(value) if value and 1 / _LARGEST < value < _LARGEST else None


def spread(result: Result) -> tuple[float, float] | None:
    return result.spread if result.spread and all(map(drawable, result.spread)) else None


def decades(values: Iterable[float]) -> tuple[float, float]:
    """Limits for a log axis, with some room at each end."""
    values = list(values) or [1.0]
    low, high = min(values), max(values)
    room = max((high / low) ** 0.06, 1.5)
    return low / room, high * room


def log_ticks(
    axis: Axis, limits: tuple[float, float], words: Callable[[float], str], most: int
) -> None:
    """Tick at powers of ten: at fewer if the range is long, and between them if it is short."""
    powers = range(floor(log10(limits[0])), ceil(log10(limits[1])) + 1)
    leads = (1, 2, 5) if limits[1] / limits[0] < 50 else (1,)
    ticks = [lead * 10.0**power for power in powers for lead in leads]
    ticks = [tick for tick in ticks if limits[0] <= tick <= limits[1]]
    axis.set_major_locator(FixedLocator(ticks[:: ceil(len(ticks) / most) or 1]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))


def round_time(seconds: float) -> str:
    """For an axis or a limit: 10 ms, not 10.0 ms."""
    return re.sub(r"\.0+ |(\.\d)0 ", r"\1 ", duration(seconds)) if seconds > 0 else "0"


def round_count(count: float) -> str:
    if count >= 1e7:
        return f"{count:.2g}".replace("e+0", "e").replace("e+", "e")
    return f"{count:,.0f}" if count == round(count) else ""
