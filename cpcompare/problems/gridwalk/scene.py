"""A walk on squared paper, with north upwards."""

from collections.abc import Iterator
from itertools import pairwise, product

from cpcompare.problems.common.scene import Objection, Path, Scene
from cpcompare.problems.gridwalk import COMPASS, points
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import Layer, Point, Shape

_LARGEST = 24
_DIRECTIONS = {"E": "east", "N": "north", "S": "south", "W": "west"}


class ProblemScene(Scene):
    noun = "direction"

    def set_up(self) -> None:
        n, moves = self.args["n"], self.args["moves"]
        reach = {way: n if way in moves else 0 for way in COMPASS}
        self.xs = range(-reach["W"], reach["E"] + 1)
        self.ys = range(-reach["S"], reach["N"] + 1)
        self.n: int = n
        self.unit = 400 / max(len(self.xs), len(self.ys), 3)
        if n <= _LARGEST:
            self.size = len(self.xs) * self.unit, len(self.ys) * self.unit

    def variable(self, depth: int) -> str:
        return f"step {depth + 1}"

    def value(self, step: int) -> str:
        return COMPASS[step]

    def choice(self, depth: int, step: int) -> str:
        return f"go {_DIRECTIONS[COMPASS[step]]} at step {depth + 1}"

    def backdrop(self) -> Iterator[Shape]:
        side = 0.92 * self.unit
        for square in product(self.xs, self.ys):
            if sum(map(abs, square)) <= self.n:
                x, y = self._centre(square)
                corner = x - side / 2, y - side / 2
                yield shapes.box(corner, (side, side), shapes.SHADE, Layer.GROUND, rx=side / 10)

    def state(self, path: Path) -> Iterator[Shape]:
        centres = [self._centre(square) for square in points(tuple(path.values()))]
        for start, end in pairwise(centres):
            yield shapes.line(start, end, shapes.BLUE, self.unit / 5)
        for k, centre in enumerate(centres):
            yield shapes.disc(centre, 0.38 * self.unit, shapes.BLUE if k else shapes.INK)
            yield shapes.label(centre, k, self.unit / 2, shapes.PAPER, font_weight="bold")

    def objection(self, path: Path, depth: int, step: int) -> Objection:
        *walked, square = points((*path.values(), step))
        when = walked.index(square)
        reason = f"the square of step {when}" if when else "the start"
        here, there = self._centre(walked[-1]), self._centre(square)
        return f"{_DIRECTIONS[COMPASS[step]]} leads back to {reason}", [
            shapes.line(here, there, shapes.RED, self.unit / 5, Layer.BOLD_LINE),
            shapes.disc(there, 0.44 * self.unit, shapes.RED, Layer.PIECE),
        ]

    def _centre(self, square: tuple[int, int]) -> Point:
        x, y = square
        return (x - self.xs[0] + 0.5) * self.unit, (self.ys[-1] - y + 0.5) * self.unit
