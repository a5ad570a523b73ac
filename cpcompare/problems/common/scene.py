"""What a problem adds to a picture of its search: words for its choices, and a drawing.

A problem's `scene.py` defines `ProblemScene`, a subclass of `Scene`. Without one, or for an
instance too large to draw, the picture shows the choices as a list.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import isfinite
from typing import Any

from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Solution, unscaled
from cpcompare.reporting import shapes
from cpcompare.reporting.shapes import GREY, INK, RED, Point, Shape, fitted, label, one_line

Path = dict[Any, Any]  # each variable's value, in the order of the choices
Domains = Mapping[Any, Sequence[Any]]  # the values that each variable has left
Objection = tuple[str, list[Shape]]  # why a candidate is rejected, and the shapes that show it

LIST_SIZE = (400, 400)
_LIST_ROWS = 10


class Scene:
    size: Point | None = None  # of the drawing. While None, only the methods for words are called
    noun = "value"  # what a variable takes
    no_candidates = "there is nothing to try"  # said of a dead end that rejects nothing
    fixed = 0  # how many values at the start of every solution are no choices

    def __init__(self, instance: Instance) -> None:
        self.instance, self.args = instance, instance.args
        self.set_up()

    def set_up(self) -> None:
        """Read from the instance what the words need. It may set `size`."""

    def prepare(self) -> None:
        """Do what is slow and only the drawing needs. It may set `size`."""

    def tree_variable(self, variable: int) -> Any:
        """The variable that `Tree.variable` means, where the network calls it otherwise."""
        return variable

    def variable(self, variable: Any) -> str:
        """A short name."""
        return f"x{variable}" if isinstance(variable, int) else str(variable)

    def value(self, value: Any) -> str:
        """A short label for an edge."""
        return str(value)

    def choice(self, variable: Any, value: Any) -> str:
        """The choice as a command, in lower case: "put a queen in row 1, column 3"."""
        return f"set {self.variable(variable)} to {self.value(value)}"

    def backdrop(self) -> Iterable[Shape]:
        """What is there at every node."""
        return ()

    def state(self, path: Path) -> Iterable[Shape]:
        """What the choices so far add."""
        return ()

    def remaining(self, path: Path, domains: Domains) -> Iterable[Shape]:
        """What the variables with no value yet have left. Only a constraint search knows."""
        return ()

    def objection(self, path: Path, variable: Any, value: Any) -> Objection | None:
        """Explain a rejection that the search has made."""
        return None

    def path_to(self, solution: Solution) -> Path:
        """The choices that make a solution."""
        return dict(enumerate(solution[self.fixed :], self.fixed))

    def amount(self, number: float, decimals: int | None = None) -> str:
        """A solver's number as the user wrote it."""
        if not isinstance(number, int) and not (isfinite(number) and number == int(number)):
            return f"{float(number) / 10**self.instance.decimals:.6g}"
        exact = unscaled(int(number), self.instance.decimals if decimals is None else decimals)
        return str(exact) if isinstance(exact, int) else f"{exact:f}"


def scene_of(problem: Problem, instance: Instance) -> Scene:
    module = problem.companion("scene")
    make: type[Scene] = module.ProblemScene if module else Scene
    return make(instance)


def solution_svg(problem: Problem, instance: Instance, solution: Solution) -> str | None:
    """One solution as an `<svg>` that needs no CSS and no ids, to stand alone or in a page.

    None if the problem has no scene, the instance is too large, or the solution is not valid.
    """
    scene = scene_of(problem, instance)
    scene.prepare()
    if scene.size is None or problem.check(tuple(solution), instance) is not None:
        return None
    parts = [*scene.backdrop(), *scene.state(scene.path_to(tuple(solution)))]
    markup = "".join(part.markup for part in sorted(parts, key=lambda part: part.layer))
    return shapes.document(markup, scene.size, f"A solution of {problem.name}, {instance.title}")


def listing(scene: Scene, path: Path, domains: Domains) -> Iterator[Shape]:
    """The drawing of any problem: the latest choices, then what the next variables have left."""
    free = list(islice((x for x in domains if x not in path), _LIST_ROWS))
    free = free[: max(_LIST_ROWS - len(path), _LIST_ROWS // 2)]
    hidden = max(len(path) + len(free) - _LIST_ROWS, 0)
    hidden += -hidden % 4  # scroll seldom, so that the rows keep still
    chosen = list(islice(reversed(path.keys()), len(path) - hidden))[::-1]
    unseen = len(domains or path) - len(chosen) - len(free)
    heading = "choices, and values left" if domains else "choices" if path else "no choices yet"
    if unseen > 0:
        heading += f" ({unseen:,} not shown)"
    yield label((4, 16), heading, 19, GREY, "start")
    for row, x in enumerate(chosen + free):
        values = domains[x] if x not in path else [path[x]]
        name = one_line(scene.variable(x), 22)
        text = one_line(", ".join(map(scene.value, values[:20])), 36) if values else "none left"
        y = 54 + 36 * row
        fill = shapes.PALE_BLUE if x in path else shapes.SHADE if values else shapes.PALE_RED
        yield shapes.box((0, y - 16), (400, 32), fill)
        yield label((10, y), name, fitted(name, 135, 20), INK, "start", font_weight="bold")
        yield label((160, y), text, fitted(text, 235, 20), INK if values else RED, "start")
