"""Run solvers side by side, check that they agree, and tabulate what each cost."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from cpcompare.commands.options import (
    add_instance_options,
    add_limit_options,
    options_of,
    problem_of,
)
from cpcompare.errors import InputError, unknown
from cpcompare.output import require_writable, write_file
from cpcompare.reporting.formats import EXTENSIONS, FORMATS, format_of, render
from cpcompare.results import Report


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--solvers", metavar="A,B", help="by name, or 'all', or 'ladder' (default: a short set)")
    add_limit_options(parser)
    add("--repeat", metavar="K", help="timed passes (default: more for shorter runs)")
    add("--threads", metavar="K", help="for CP-SAT, outside count mode (default 1)")
    add("--strict", action="store_true", help="a solver that does not finish makes it inconclusive")
    add("--stats", action="store_true", help="show constraint checks, backtracks, values pruned")
    add("--format", help=f"for standard output: {', '.join(FORMATS)}")
    add("--output", metavar="FILE", action="append", help=f"save too: {' '.join(EXTENSIONS)}")
    add("--from", dest="saved", metavar="FILE", help="show a saved JSON report; run nothing")


def run(args: Namespace) -> int:
    from cpcompare.comparing import Interrupted

    if args.format not in (None, *FORMATS):
        raise unknown("format", args.format, FORMATS)
    outputs = {path: format_of(path, args.format) for path in args.output or ()}
    for path in outputs:
        _require_not_input(path, args)
        require_writable(path)

    try:
        report = _saved(args) if args.saved else _compared(args)
        code = report.verdict.exit_code
    except Interrupted as interruption:
        report, code = interruption.report, 130
    _deliver(report, outputs, args)
    return code


def _compared(args: Namespace) -> Report:
    from cpcompare import comparing
    from cpcompare.planning import make_plan
    from cpcompare.progress import Progress

    plan = make_plan(problem_of(args), options_of(args), args.mode, args.solvers, vars(args))
    return comparing.run(plan, Progress())


def _saved(args: Namespace) -> Report:
    from cpcompare.reporting.saved import read_report

    if args.problem or args.solvers or args.mode or options_of(args):
        raise InputError("--from runs nothing, so it takes no --problem, --solvers or instance")
    return read_report(args.saved)


def _require_not_input(path: str, args: Namespace) -> None:
    for source in (options_of(args).get("input"), args.problem, args.saved):
        with suppress(OSError):
            if source and os.path.samefile(source, path):
                raise InputError(f"--output would overwrite {source}, which this run reads")


def _deliver(report: Report, outputs: dict[str, str], args: Namespace) -> None:
    """Save and print, so that the failure of one loses nothing of the other."""
    from cpcompare.reporting.terminal import wants_color

    try:
        for path, format in outputs.items():
            write_file(path, render(report, format, args.stats))
    finally:
        sys.stdout.write(
            render(report, args.format or "table", args.stats, wants_color(sys.stdout))
        )
