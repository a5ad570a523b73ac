"""Predict the nodes, solutions and time of a search, by Knuth's random probes."""

from argparse import ArgumentParser, Namespace

from cpcompare.commands.options import add_instance_options, selection_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.progress import Progress
from cpcompare.tracing.estimate import probe_tree, solver_and_tree, time_search
from cpcompare.tracing.estimate_report import render
from cpcompare.tracing.text import encodable

_PROBES = 10_000
_SECONDS, _SECONDS_FOR_GIVEN_PROBES = 1.5, 600
_EXTENSIONS = {".txt": "table", ".json": "json"}


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--solvers", metavar="NAME", help="recursive (the default), callback, stack or template")
    add("--probes", metavar="K", help=f"how many probes to make (default: {_PROBES:,})")
    usual = f"default: {_SECONDS}; with --probes, {_SECONDS_FOR_GIVEN_PROBES}"
    add("--timeout", metavar="S", help=f"stop probing after S seconds ({usual})")
    add_output_options(parser, _EXTENSIONS)


def run(args: Namespace) -> int:
    wanted, seconds = _PROBES, _SECONDS
    if args.probes is not None:
        wanted = parsed("probes", whole_number(2, 10_000_000), args.probes)
        seconds = _SECONDS_FOR_GIVEN_PROBES
    if args.timeout is not None:
        seconds = parsed("timeout", positive_number(86_400), args.timeout)
    outputs = outputs_of(args, _EXTENSIONS)
    selection = selection_of(args)
    outputs.require_apart(selection.files)
    instance = selection.only("estimate")
    solver, tree = solver_and_tree(selection, args.solvers)
    Progress().warn_of([instance])

    probes = probe_tree(selection, tree, wanted, seconds)
    timing = time_search(selection, solver, tree)

    def in_format(format: str, printed: bool) -> str:
        text = render(format, selection, probes, timing)
        return encodable(text) if printed else text

    return deliver(outputs, in_format)
