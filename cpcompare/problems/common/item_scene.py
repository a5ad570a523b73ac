"""What knapsack and subset sum share: a card for each item, and a gauge that fills."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from cpcompare.problems.common.scene import Path, Scene
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import Layer, Point, Shape

MOST_ITEMS = 100
_TOP = 104  # of the cards
_GAUGE_TOP, _GAUGE_HEIGHT = 34, 34


class Items(Scene):
    """A variable is an item's position; it takes 1 if the item is taken, and 0 if left."""

    noun = "choice"
    limit: tuple[int, str]  # where a line crosses the gauge, and its name

    def lay_out(self, cards: Sequence[Sequence[str]], low: int, high: int) -> None:
        """Place the cards, each some lines of text, under a gauge from `low` to `high`."""
        self.cards, self.low, self.span = cards, low, max(high - low, 1)
        self.columns = max(ceil(sqrt(len(cards))), 3)
        self.width = 396 / self.columns
        self.height = min(self.width, 22 + 22 * len(cards[0]) if cards else 0)
        self.size = 400, _TOP + ceil(len(cards) / self.columns) * self.height

    def value(self, flag: int) -> str:
        return "take" if flag else "leave"

    def backdrop(self) -> Iterator[Shape]:
        yield self.bar(self.low, self.low + self.span, shapes.SHADE, Layer.GROUND)
        for item in range(len(self.cards)):
            yield self._card(item, shapes.PAPER, Layer.GROUND, stroke=shapes.GREY)
        (amount, text), bottom = self.limit, _GAUGE_TOP + _GAUGE_HEIGHT
        x, font = self._x(amount), shapes.fitted(text, 390, 18)
        yield shapes.line((x, _GAUGE_TOP - 3), (x, bottom + 4), shapes.INK, 3, Layer.TOP)
        half = shapes.text_width(text, font) / 2
        yield shapes.label((min(max(x, half), 400 - half), bottom + 17), text, font)

    def state(self, path: Path) -> Iterator[Shape]:
        for item, lines in enumerate(self.cards):
            flag = path.get(item)
            if flag is not None:
                fill = shapes.BLUE if flag else shapes.SHADE
                yield self._card(item, fill, Layer.TINT, stroke=fill, stroke_width=1.5)
            ink = shapes.INK if flag is None else shapes.PAPER if flag else "#8a93a3"
            x, y = self._corner(item)
            pitch = (self.height - 14) / len(lines)
            for k, text in enumerate(lines):
                font = shapes.fitted(text, self.width - 12, pitch * (0.85 if lines[1:] else 0.75))
                at = x + self.width / 2 - 3, y + 4 + (k + 0.5) * pitch
                struck = "line-through" if flag == 0 else None
                weight = None if k else "bold"
                yield shapes.label(at, text, font, ink, font_weight=weight, text_decoration=struck)

    def bar(self, start: int, end: int, fill: str, layer: Layer = Layer.BODY) -> Shape:
        left, right = sorted((self._x(start), self._x(end)))
        size = right - left, _GAUGE_HEIGHT
        return shapes.box((left, _GAUGE_TOP), size, fill, layer, stroke=shapes.PAPER)

    def headline(self, text: str) -> Shape:
        font = shapes.fitted(text, 390, 21)
        return shapes.label((4, 14), text, font, shapes.INK, "start", font_weight="bold")

    def outline(self, item: int) -> Shape:
        return self._card(item, shapes.PALE_RED, Layer.BODY, stroke=shapes.RED, stroke_width=3)

    def _x(self, amount: int) -> float:
        return 4 + 390 * min(max(amount - self.low, 0), self.span) / self.span

    def _corner(self, item: int) -> Point:
        row, column = divmod(item, self.columns)
        return 4 + column * self.width, _TOP + row * self.height

    def _card(self, item: int, fill: str, layer: Layer, **style: object) -> Shape:
        size = self.width - 6, self.height - 6
        return shapes.box(self._corner(item), size, fill, layer, rx=5, **style)
