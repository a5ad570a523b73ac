"""A graph whose vertices take colours. Each colour has its number too, for those who need it."""

from collections.abc import Iterator
from colorsys import hls_to_rgb

from cpcompare.problems.common.graph_scene import GraphScene
from cpcompare.problems.common.scene import Domains, Objection, Path
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import Layer, Shape

_PAINTS = ("#ffb04d", "#7cc4f2", "#5fd0a5", "#f5ea61", "#e6a0cb", "#b3a6f2", "#c9a27e", "#b8c0cc")
_MOST_BADGES = 8


def _paint(color: int) -> str:
    if color < len(_PAINTS):
        return _PAINTS[color]
    parts = hls_to_rgb(color * 0.382 % 1, 0.62 + color % 3 / 10, 0.7)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


class ProblemScene(GraphScene):
    noun = "colour"

    def prepare(self) -> None:
        super().prepare()
        self.joined = set(self.edges) if self.size else set()

    def variable(self, vertex: int) -> str:
        name = self.names[vertex] if vertex < len(self.names) else "?"
        return f"vertex {name}" if len(name) < 3 or name.isdigit() else name

    def choice(self, vertex: int, color: int) -> str:
        return f"give {self.variable(vertex)} colour {color}"

    def state(self, path: Path) -> Iterator[Shape]:
        for vertex, color in path.items():
            yield self.paint(vertex, _paint(color))
            yield from self._badge(vertex, color, 0.85, -0.85)

    def remaining(self, path: Path, domains: Domains) -> Iterator[Shape]:
        for vertex in domains.keys() - path.keys():
            colors = domains[vertex][:_MOST_BADGES]
            if not colors:
                yield self.ring(vertex)
            for k, color in enumerate(colors):
                yield from self._badge(vertex, color, 0.84 * (k - (len(colors) - 1) / 2), 1.0)

    def objection(self, path: Path, vertex: int, color: int) -> Objection | None:
        for other, its in path.items():
            if its == color and (min(vertex, other), max(vertex, other)) in self.joined:
                mine, theirs = self.variable(vertex), self.variable(other)
                return f"{mine} is joined to {theirs}, which has colour {color} already", [
                    self.paint(vertex, _paint(color)),
                    self.ring(vertex),
                    self.join(vertex, other, shapes.RED),
                ]
        return None

    def _badge(self, vertex: int, color: int, dx: float, dy: float) -> Iterator[Shape]:
        (x, y), radius = self.places[vertex], self.radius
        at = x + dx * radius, y + dy * radius
        rim = {"stroke": shapes.PAPER, "stroke_width": radius / 16}
        yield shapes.disc(at, 0.42 * radius, _paint(color), Layer.BADGE, **rim)
        yield shapes.label(at, color, 0.6 * radius)
