"""The pictures that `tree` makes: which solvers it can draw, and how much each format shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cpcompare.backends.ladder import Ladder
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.selection import Selection
from cpcompare.core.solver import Solver
from cpcompare.core.wording import printable
from cpcompare.problems.common.scene import scene_of
from cpcompare.problems.solvers import available, choose, unsuited
from cpcompare.tracing import dot, page, svg, text
from cpcompare.tracing.narration import Narrator
from cpcompare.tracing.recorder import Extent, record
from cpcompare.tracing.searching import title_of, tree_behind


class PictureFormat(NamedTuple):
    render: Callable[[str, Sequence[Narrator]], str]
    nodes: int  # the default of --max-nodes
    rejections: int  # more rejected candidates than this are folded into runs


FORMATS = {
    "text": PictureFormat(text.render, 200, 0),
    "svg": PictureFormat(svg.render, 200, 100),
    "dot": PictureFormat(dot.render, 200, 0),
    "html": PictureFormat(page.render, 3000, 30_000),
}
SECONDS = 3
MOST_NODES = 20_000
EXTENSIONS = {
    ".svg": "svg",
    ".html": "html",
    ".htm": "html",
    ".dot": "dot",
    ".gv": "dot",
    ".txt": "text",
}


def pictures_of(
    selection: Selection, names: str | None, max_nodes: object, timeout: object, hide_rejected: bool
) -> "Pictures":
    """Check the options of `tree`, as text or as values."""
    nodes = (
        None if max_nodes is None else parsed("max_nodes", whole_number(1, MOST_NODES), max_nodes)
    )
    seconds = parsed("timeout", positive_number(3600), timeout)
    selection.only("tree")
    return Pictures(selection, solvers_to_draw(selection, names), nodes, seconds, hide_rejected)


def solvers_to_draw(selection: Selection, names: str | None) -> list[Solver]:
    """The one or two solvers named, or the default. Refuse those that have no tree."""
    problem, mode = selection.problem, selection.mode

    def drawable(solver: Solver) -> bool:
        return solver.backend is Ladder or tree_behind(problem, solver) is not None

    able = [solver.name for solver in filter(drawable, available(problem)) if mode in solver.modes]
    if not able:
        raise InputError(
            f"{problem.name} has no Tree or network to draw in mode {mode}: tree needs a class "
            "with the template's five methods, or a network (docs/own-problem.md)"
        )
    usual = [name for name in able if not problem.path or name in problem.default_solvers] or able
    default = "template" if "template" in usual else usual[0]
    chosen = choose(problem, default if names is None else names, mode)
    if len(chosen) > 2:
        raise InputError(f"tree draws one solver or two, not {len(chosen)}")
    for solver in chosen:
        if not drawable(solver):
            raise InputError(f"{solver.name} has no tree to draw: choose from {', '.join(able)}")
        if mode not in solver.modes:
            raise InputError(f"{solver.name} {unsuited(solver, mode)}")
    return chosen


@dataclass
class Pictures:
    """Draws the solvers' trees. Each format searches afresh, since each has its own extent."""

    selection: Selection
    solvers: Sequence[Solver]
    max_nodes: int | None
    seconds: float
    hide_rejected: bool

    def render(self, format: str, printed: bool) -> str:
        """The picture. Printed text keeps to the symbols that the terminal has."""
        self._latest, title = self._search(format), title_of(self.selection)
        if printed and format == "text":
            return text.render(title, self._latest, text.encodable)
        return FORMATS[format].render(title, self._latest)

    def about(self, path: str) -> str:
        """Say what is in the latest picture, which was saved at `path`."""
        lines = (
            f"{path}, {narrator.recording.solver}: {narrator.summary()}. {narrator.stopped()}"
            for narrator in self._latest
        )
        return printable("\n".join(map(str.rstrip, lines)))

    def _search(self, format: str) -> list[Narrator]:
        problem, usual = self.selection.problem, FORMATS[format]
        scene = scene_of(problem, self.selection.instances[0])
        rejections = None if self.hide_rejected else usual.rejections
        extent = Extent(self.max_nodes or usual.nodes, self.seconds, rejections)
        recordings = [record(self.selection, solver, scene, extent) for solver in self.solvers]
        maximize = problem.maximizes(scene.instance)
        return [Narrator(recording, scene, maximize) for recording in recordings]
