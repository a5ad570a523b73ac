"""A chessboard."""

from collections.abc import Iterator

from cpcompare.problems.common.scene import Domains, Objection, Path, Scene
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import Layer, Point, Shape

_LARGEST = 64
_MARGIN, _SIDE = 28, 368
# fmt: off
_CROWN = (
    (-0.25, 0.16), (-0.36, -0.22), (-0.16, -0.03), (0, -0.32), (0.16, -0.03), (0.36, -0.22),
    (0.25, 0.16), (0.25, 0.2), (0.29, 0.32), (-0.29, 0.32), (-0.25, 0.2),
)
# fmt: on


class ProblemScene(Scene):
    noun = "column"

    def set_up(self) -> None:
        self.n: int = self.args["n"]
        self.unit = _SIDE / self.n
        self.size = (400, 400) if self.n <= _LARGEST else None
        self.queens: dict[tuple[int, int], list[Shape]] = {}

    def variable(self, row: int) -> str:
        return f"row {row}"

    def choice(self, row: int, column: int) -> str:
        return f"put a queen in row {row}, column {column}"

    def backdrop(self) -> Iterator[Shape]:
        n, font = self.n, min(20, max(self.unit / 2, 12))
        corner, size = (_MARGIN, _MARGIN), (_SIDE, _SIDE)
        yield shapes.box(corner, size, "#f7f1e4", Layer.GROUND)
        yield shapes.box(corner, size, "none", stroke=shapes.GREY, stroke_width=1.5)
        for row in range(n):
            for column in range(1 - row % 2, n, 2):
                yield self._square(row, column, "#dcc9a3", Layer.GROUND)
        for k in range(0, n, 1 if n <= 20 else 5):
            middle = self._centre(k, k)[0]
            yield shapes.label((middle, 13), k, font, shapes.GREY)
            yield shapes.label((13, middle), k, font, shapes.GREY)

    def state(self, path: Path) -> Iterator[Shape]:
        for square in path.items():
            if square not in self.queens:
                self.queens[square] = self._queen(*square)
            yield from self.queens[square]

    def remaining(self, path: Path, domains: Domains) -> Iterator[Shape]:
        for row in domains.keys() - path.keys():
            if not domains[row]:
                corner = _MARGIN, _MARGIN + row * self.unit
                yield shapes.box(corner, (_SIDE, self.unit), shapes.RED, Layer.TINT, opacity=0.3)
            for column in set(range(self.n)).difference(domains[row]):
                yield shapes.cross(self._centre(row, column), self.unit / 9, shapes.GREY)

    def objection(self, path: Path, row: int, column: int) -> Objection | None:
        for other, its in path.items():
            if abs(its - column) in (0, abs(other - row)):
                here, there = self._centre(row, column), self._centre(other, its)
                return f"column {column} is attacked by the queen in row {other}", [
                    self._square(row, column, shapes.PALE_RED, Layer.TINT),
                    shapes.line(there, here, shapes.RED, self.unit / 14, opacity=0.6),
                    shapes.cross(here, self.unit / 5),
                ]
        return None

    def _centre(self, row: int, column: int) -> Point:
        return _MARGIN + (column + 0.5) * self.unit, _MARGIN + (row + 0.5) * self.unit

    def _square(self, row: int, column: int, fill: str, layer: Layer) -> Shape:
        corner = _MARGIN + column * self.unit, _MARGIN + row * self.unit
        return shapes.box(corner, (self.unit, self.unit), fill, layer)

    def _queen(self, row: int, column: int) -> list[Shape]:
        x, y = self._centre(row, column)
        outline = [(x + dx * self.unit, y + dy * self.unit) for dx, dy in _CROWN]
        pearls = [shapes.disc(tip, self.unit / 17, shapes.INK) for tip in outline[1:6:2]]
        return [shapes.polygon(outline, shapes.INK), *pearls]
