"""Draw the state-space tree of a search: in the terminal, as SVG or DOT, or as a step-through."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from cpcompare.commands.options import add_instance_options, selection_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.progress import Progress
from cpcompare.tracing.pictures import FORMATS, Pictures, solvers_to_draw

_MOST_NODES = 20_000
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
        help="one search, or two side by side: template (the default), recursive, callback, stack, "
        "bfs, best-first, or a constraint search such as bt, fc or mac-mrv",
    )
    add_output_options(parser, _EXTENSIONS)
    add(
        "--max-nodes",
        metavar="N",
        help=f"cut the tree after N nodes, at most {_MOST_NODES:,} "
        f"(default: {FORMATS['text'].nodes}; for html, {FORMATS['html'].nodes:,})",
    )
    add("--hide-rejected", action="store_true", help="leave out the rejected candidates")
    add("--timeout", metavar="S", default=3, help="cut each search after S seconds (default: 3)")


def run(args: Namespace) -> int:
    nodes = None
    if args.max_nodes is not None:
        nodes = parsed("max_nodes", whole_number(1, _MOST_NODES), args.max_nodes)
    seconds = parsed("timeout", positive_number(3600), args.timeout)
    outputs = outputs_of(args, _EXTENSIONS)
    selection = selection_of(args)
    outputs.require_apart(selection.files)
    instance, progress = selection.only("tree"), Progress()
    solvers = solvers_to_draw(selection, args.solvers)
    progress.warn_of([instance])

    pictures = Pictures(selection, solvers, nodes, seconds, args.hide_rejected)
    if outputs.files and args.format in (None, *outputs.files.values()):
        outputs = replace(outputs, printed=None)
    return deliver(outputs, pictures.render, saved=lambda path: progress.say(pictures.about(path)))
