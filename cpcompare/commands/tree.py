"""Draw the state-space tree of a search: in the terminal, as SVG or DOT, or as a step-through."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, replace
from importlib import import_module

from cpcompare.commands.options import add_instance_options, selection_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.selection import Selection
from cpcompare.core.solver import Solver
from cpcompare.core.wording import printable
from cpcompare.problems.solvers import available, choose

_MOST_NODES = 20_000


@dataclass(frozen=True)
class _Format:
    module: str  # in cpcompare.tracing, with a function `render`
    nodes: int  # the default of --max-nodes
    rejections: int  # more rejected candidates than this are folded into runs


_FORMATS = {
    "text": _Format("terminal", 200, 0),
    "svg": _Format("svg", 200, 100),
    "dot": _Format("dot", 200, 0),
    "html": _Format("page", 3000, 30_000),
}
_EXTENSIONS = {
    ".svg": "svg",
    ".html": "html",
    ".htm": "html",
    ".dot": "dot",
    ".gv": "dot",
    ".txt": "text",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add(
        "--solvers",
        metavar="A[,B]",
        help="one search, or two side by side: template (the default), recursive, stack, bfs, "
        "best-first, or a rung of the ladder such as bt, fc or mac-mrv",
    )
    add_output_options(parser, _EXTENSIONS)
    add(
        "--max-nodes",
        metavar="N",
        help=f"cut the tree after N nodes, at most {_MOST_NODES:,} "
        f"(default: {_FORMATS['text'].nodes}; for html, {_FORMATS['html'].nodes:,})",
    )
    add("--hide-rejected", action="store_true", help="leave out the rejected candidates")
    add("--timeout", metavar="S", default=3, help="cut each search after S seconds (default: 3)")


def run(args: Namespace) -> int:
    from cpcompare.core.progress import Progress
    from cpcompare.problems.common.scene import scene_of
    from cpcompare.tracing.recorder import Limits
    from cpcompare.tracing.searches import record
    from cpcompare.tracing.terminal import encodable
    from cpcompare.tracing.words import Words

    nodes = None
    if args.max_nodes is not None:
        nodes = parsed("max_nodes", whole_number(1, _MOST_NODES), args.max_nodes)
    seconds = parsed("timeout", positive_number(3600), args.timeout)
    outputs = outputs_of(args, _EXTENSIONS)
    if outputs.files and args.format in (None, *outputs.files.values()):
        outputs = replace(outputs, printed=None)
    selection = selection_of(args)
    outputs.require_apart(selection.files)
    problem, instance = selection.problem, selection.only("tree")
    solvers = _solvers(selection, args.solvers)
    progress = Progress()
    progress.warn_of([instance])

    title = ", ".join(filter(None, (problem.name, instance.title)))

    def draw(format: str, color: bool) -> str | bytes:
        form, scene = _FORMATS[format], scene_of(problem, instance)
        rejections = None if args.hide_rejected else form.rejections
        limits = Limits(nodes or form.nodes, seconds, rejections)
        recordings = [record(problem, selection.mode, solver, scene, limits) for solver in solvers]
        searches = [Words(recording, scene, problem.maximize) for recording in recordings]
        picture: str = import_module(f"cpcompare.tracing.{form.module}").render(title, searches)
        for path in (path for path, kind in outputs.files.items() if kind == format):
            for words in searches:
                report = f"{path}, {words.recording.solver}: {words.summary()}. {words.stopped()}"
                progress.say(printable(report.rstrip()))
        if format == "text" and not outputs.files:
            return encodable(picture)
        return picture.encode()  # UTF-8, whatever the terminal's encoding

    return deliver(outputs, draw)


def _solvers(selection: Selection, names: str | None) -> list[Solver]:
    from cpcompare.tracing.searches import drawable

    problem, mode = selection.problem, selection.mode
    able = [one.name for one in available(problem) if drawable(problem, one) and mode in one.modes]
    if not able:
        raise InputError(f"{problem.name} has no Tree or network to draw in mode {mode}")
    default = "template" if "template" in able else able[0]
    chosen = choose(problem, default if names is None else names, mode)
    if len(chosen) > 2:
        raise InputError(f"tree draws one solver or two, not {len(chosen)}")
    for solver in chosen:
        if not drawable(problem, solver):
            raise InputError(f"{solver.name} has no tree to draw: choose from {', '.join(able)}")
    return chosen
