"""Draw the state-space tree of a search: in the terminal, as SVG or DOT, or as a step-through."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from cpcompare.commands.options import add_instance_options, selection_of
from cpcompare.errors import InputError
from cpcompare.output import require_writable, write_file
from cpcompare.parameters import positive_number, whole_number
from cpcompare.selection import Selection, parsed
from cpcompare.solvers import Solver, available, choose

_MOST_NODES = 20_000


@dataclass(frozen=True)
class _Format:
    module: str  # in cpcompare.pictures, with a function `render`
    nodes: int  # the default of --max-nodes
    rejections: int  # more rejected candidates than this are folded into runs


_FORMATS = {
    "text": _Format("terminal", 200, 0),
    "svg": _Format("svg", 200, 100),
    "dot": _Format("dot", 200, 0),
    "html": _Format("page", 3000, 30_000),
}
_EXTENSIONS = {".txt": "text", ".svg": "svg", ".dot": "dot", ".gv": "dot", ".html": "html"}


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add(
        "--solvers",
        metavar="A[,B]",
        help="one search, or two side by side: template (the default), recursive, stack, bfs, "
        "best-first, or a rung of the ladder such as bt, fc or mac-mrv",
    )
    add("--output", metavar="FILE", help="write an .svg, .dot, .txt or .html file")
    add("--format", choices=_FORMATS, help="by default, from the file's extension, or else text")
    add(
        "--max-nodes",
        metavar="N",
        help=f"cut the tree after N nodes, at most {_MOST_NODES:,} "
        f"(default: {_FORMATS['text'].nodes}; for html, {_FORMATS['html'].nodes:,})",
    )
    add("--hide-rejected", action="store_true", help="leave out the rejected candidates")
    add("--timeout", metavar="S", default=3, help="cut each search after S seconds (default: 3)")


def run(args: Namespace) -> int:
    from cpcompare.pictures.recorder import Limits
    from cpcompare.pictures.scene import scene_of
    from cpcompare.pictures.searches import record
    from cpcompare.pictures.terminal import encodable
    from cpcompare.pictures.words import Words

    form = _format(args.format, args.output)
    nodes = form.nodes if args.max_nodes is None else args.max_nodes
    limits = Limits(
        parsed("max_nodes", whole_number(1, _MOST_NODES), nodes),
        parsed("timeout", positive_number(3600), args.timeout),
        None if args.hide_rejected else form.rejections,
    )
    if args.output is not None:
        require_writable(args.output)
    selection = selection_of(args)
    problem, instance = selection.problem, selection.only("tree")
    solvers = _solvers(selection, args.solvers)
    for warning in instance.warnings:
        print(f"warning: {warning}", file=sys.stderr)

    scene = scene_of(problem, instance)
    recordings = [record(problem, selection.mode, solver, scene, limits) for solver in solvers]
    searches = [Words(recording, scene, problem.maximize) for recording in recordings]
    title = ", ".join(filter(None, (problem.name, instance.title)))
    picture = import_module(f"cpcompare.pictures.{form.module}").render(title, searches)
    if args.output is not None:
        write_file(args.output, picture)
        for words in searches:
            report = f"{words.recording.solver}: {words.summary()}. {words.stopped()}"
            print(report.rstrip(), file=sys.stderr)
    elif form is _FORMATS["text"]:
        sys.stdout.write(encodable(picture))
    else:
        sys.stdout.buffer.write(picture.encode())
    return 0


def _format(name: str | None, output: str | None) -> _Format:
    if name is None and output is not None:
        name = _EXTENSIONS.get(Path(output).suffix.lower())
        if name is None:
            raise InputError(f"cannot tell the format of {output!r}: use .svg, .dot, .html or .txt")
    return _FORMATS[name or "text"]


def _solvers(selection: Selection, names: str | None) -> list[Solver]:
    from cpcompare.pictures.searches import drawable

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
