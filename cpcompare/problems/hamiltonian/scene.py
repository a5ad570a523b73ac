"""A path that grows through a graph."""

from cpcompare.problems.common.graph_scene import Route
from cpcompare.problems.common.scene import Objection, Path
from cpcompare.reporting import shapes


class ProblemScene(Route):
    noun = "vertex"

    def prepare(self) -> None:
        super().prepare()
        self.near: list[set[int]] = [set() for _ in self.names]
        for a, b in self.edges if self.size else ():
            self.near[a].add(b)
            self.near[b].add(a)

    def objection(self, path: Path, place: int, vertex: int) -> Objection:
        route = [0, *path.values()]
        reason, culprit = self._fault(route, vertex)
        return reason, [self.join(route[-1], vertex, shapes.RED), self.ring(culprit)]

    def _fault(self, route: list[int], vertex: int) -> tuple[str, int]:
        """What is wrong with the step, and at which vertex."""
        if vertex in route:
            return f"vertex {self.names[vertex]} is on the path already", vertex
        step = f"going to vertex {self.names[vertex]}"
        rest = set(range(len(self.names))) - {*route, vertex}
        for other in sorted(self.near[route[-1]] & rest):
            if len(self.near[other] & {0, vertex, *rest}) < 2:
                return f"{step} leaves vertex {self.names[other]} with no way in and out", other
        if not self.near[0] & (rest or {vertex}):
            return f"{step} leaves no way back to vertex {self.names[0]}", 0
        return f"{step} could give only cycles that count in the other direction", vertex
