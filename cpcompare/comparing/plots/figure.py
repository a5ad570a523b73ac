"""Panels laid out on a sheet and saved. Lengths are in inches."""

import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from cpcompare.comparing.plots.lettering import Lettering, lettering
from cpcompare.comparing.plots.panel import GREY, INK, Panel

_WIDTH = 5.2  # of a panel: narrow enough to read on a phone
_LEFT, _RIGHT, _ABOVE, _TITLE = 0.85, 0.2, 0.4, 0.4
_KEY_LINE, _CAPTION_LINE, _LETTER = 0.205, 0.16, 0.078
_LONGEST_NAME = 24
_STYLE = {
    "font.size": 10,
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#eceff4",
    "lines.linewidth": 1.4,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "svg.fonttype": "none",
    "svg.hashsalt": "cpcompare",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
}


class Sheet(Figure):
    """A figure that keeps our style when it is saved, and shows itself in a notebook."""

    settings: dict[str, Any]

    def savefig(self, *args: Any, **keywords: Any) -> None:
        with _styled(self.settings):
            super().savefig(*args, **keywords)

    def as_bytes(self, format: str, dpi: int = 150) -> bytes:
        self.savefig(file := io.BytesIO(), format=format, dpi=dpi, metadata=_UNDATED.get(format))
        return file.getvalue()

    def _repr_png_(self) -> bytes:
        return self.as_bytes("png", dpi=100)


@contextmanager
def _styled(settings: dict[str, Any]) -> Iterator[None]:
    with style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|.* not support .* natively")
        yield


def draw(panels: Sequence[Panel], format: str, title: str = "") -> bytes:
    """Draw panels as one picture. The user's matplotlib settings do not change its bytes."""
    return sheet(panels, format, title).as_bytes(format)


def sheet(panels: Sequence[Panel], format: str, title: str) -> Sheet:
    """Lay panels out, with fonts that suit a format."""
    names = [key.name for panel in panels for key in (*panel.keys, *panel.rows)]
    write = lettering([title, *names], format)
    settings = _STYLE | {"font.family": write.families}
    with _styled(settings):
        figure = _laid_out(panels, title, write)
    figure.settings = settings
    return figure


def _laid_out(panels: Sequence[Panel], title: str, write: Lettering) -> Sheet:
    across = 3 if len(panels) in (3, 5, 6) else min(len(panels), 2) or 1
    rows = [panels[start : start + across] for start in range(0, len(panels), across)]
    heights = [max(_height(panel, write) for panel in row) for row in rows]
    top = sum(heights) + 0.05
    figure = Sheet((across * _WIDTH, top + _TITLE if title else top))
    heading = write(title, 48 * across)
    figure.text(0.15, top + 0.08, heading, size=12, weight="bold", transform=figure.dpi_scale_trans)
    for row, height in zip(rows, heights, strict=True):
        for column, panel in enumerate(row):
            _place(figure, panel, column * _WIDTH, top, write)
        top -= height
    return figure


def _place(figure: Figure, panel: Panel, x: float, top: float, write: Lettering) -> None:
    inches = figure.dpi_scale_trans
    names = [write(key.name, _LONGEST_NAME) for key in panel.rows]
    left = max([_LEFT, *(0.3 + _LETTER * len(name) for name in names)])
    bottom = top - _ABOVE - panel.height
    width, height = figure.get_size_inches()
    box = ((x + left) / width, bottom / height, (_WIDTH - left - _RIGHT) / width)
    axes = figure.add_axes((*box, panel.height / height))
    panel.draw(axes)
    if names:
        axes.set_yticks(range(len(names)), names)
        for label, key in zip(axes.get_yticklabels(), panel.rows, strict=True):
            label.set_color(key.color)
    figure.text(x + 0.15, top - 0.28, panel.title, size=11, transform=inches)

    y = bottom - _below(panel)
    if panel.keys:
        _legend(axes, panel, (x + 0.15, y), write)
    y -= _KEY_LINE * _key_lines(panel, write) + 0.06
    caption = "\n".join(_caption(panel))
    figure.text(x + 0.15, y, caption, size=8.5, color=GREY, va="top", transform=inches)


def _legend(axes: Axes, panel: Panel, corner: tuple[float, float], write: Lettering) -> None:
    legend = axes.legend(
        [key.sample for key in panel.keys],
        ["?"] * len(panel.keys),  # given as a label, a name that starts with _ would be dropped
        loc="upper left",
        bbox_to_anchor=corner,
        bbox_transform=axes.figure.dpi_scale_trans,
        ncols=_key_columns(panel, write),
        fontsize=9.5,
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        columnspacing=1.4,
        handletextpad=0.6,
    )
    for text, key, label in zip(legend.get_texts(), panel.keys, _labels(panel, write), strict=True):
        text.set(text=label, color=key.color)


def _labels(panel: Panel, write: Lettering) -> list[str]:
    return [f"{write(key.name, _LONGEST_NAME)}  {key.remark}".strip() for key in panel.keys]


def _key_columns(panel: Panel, write: Lettering) -> int:
    """How many columns of a panel's legend fit across it."""
    lengths = list(map(len, _labels(panel, write)))
    for columns in range(min(4, len(lengths)), 1, -1):
        if sum(sorted(lengths)[-columns:]) * _LETTER + 0.5 * columns < _WIDTH + 0.1:
            return columns
    return 1


def _key_lines(panel: Panel, write: Lettering) -> int:
    return ceil(len(panel.keys) / _key_columns(panel, write))


def _caption(panel: Panel) -> list[str]:
    return textwrap.wrap(panel.caption, 80)


def _below(panel: Panel) -> float:
    """Room for the ticks, and for the axis's name where there is one."""
    return 0.36 if panel.rows else 0.55


def _height(panel: Panel, write: Lettering) -> float:
    legend = _KEY_LINE * _key_lines(panel, write) + _CAPTION_LINE * len(_caption(panel))
    return _ABOVE + panel.height + _below(panel) + legend + 0.14
