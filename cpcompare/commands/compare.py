"""Run solvers side by side, check that they agree, and tabulate what each cost."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from cpcompare.commands.options import (
    add_instance_options,
    add_limit_options,
    options_of,
    problem_of,
)
from cpcompare.comparing.results import Report
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.files import require_apart, require_writable, show, write_file
from cpcompare.core.parameters import positive_number
from cpcompare.core.selection import parsed
from cpcompare.reporting.formats import EXTENSIONS, FORMATS, format_of, render
from cpcompare.reporting.json_form import read_report

_PLOTS = {".png": "png", ".svg": "svg", ".pdf": "pdf"}


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--solvers", metavar="A,B", help="by name, or 'all', or 'ladder' (default: a short set)")
    add("--with", dest="guests", metavar="FILE", action="append", help="your solver, as a row")
    add_limit_options(parser)
    add("--repeat", metavar="K", help="timed passes (default: more for shorter runs)")
    add("--threads", metavar="K", help="for CP-SAT, outside count mode (default 1)")
    add("--strict", action="store_true", help="a solver that does not finish makes it inconclusive")
    add("--stats", action="store_true", help="show constraint checks, backtracks, values pruned")
    add("--format", help=f"for standard output: {', '.join(FORMATS)}")
    add("--output", metavar="FILE", action="append", help=f"save too: {' '.join(EXTENSIONS)}")
    add("--plot", metavar="FILE", action="append", help="draw the times: .png .svg .pdf")
    add("--baseline", metavar="FILE", help="rerun a saved JSON report, and fail on any change")
    add("--max-slowdown", metavar="X", help="with --baseline: fail on a row X times slower too")
    add("--from", dest="saved", metavar="FILE", help="show a saved JSON report; run nothing")


def run(args: Namespace) -> int:
    from cpcompare.comparing.run import Interrupted

    if args.format not in (None, *FORMATS):
        raise unknown("format", args.format, FORMATS)
    outputs = {path: format_of(path, args.format) for path in args.output or ()}
    plots = {path: format_of(path, None, _PLOTS) for path in args.plot or ()}
    for path in outputs | plots:
        require_writable(path)

    try:
        report = (_saved if args.saved else _compared)(args, [*outputs, *plots])
        code = report.verdict.exit_code
    except Interrupted as interruption:
        report, code = interruption.report, 130
    _deliver(report, outputs, plots, args)
    return code


def _compared(args: Namespace, written: Sequence[str]) -> Report:
    from cpcompare.comparing import baseline
    from cpcompare.comparing import run as comparing
    from cpcompare.comparing.plan import make_plan
    from cpcompare.core.progress import Progress

    limit = None
    if args.max_slowdown is not None:
        limit = parsed("max-slowdown", positive_number(10**6), args.max_slowdown)
        if args.baseline is None:
            raise InputError("--max-slowdown needs --baseline FILE to compare with")
        if limit <= 1:
            raise InputError("--max-slowdown must be above 1: 1.5 allows half as long again")

    choices = (options_of(args), args.mode, args.solvers, vars(args), args.guests or ())
    if args.baseline is None:
        plan = make_plan(problem_of(args), *choices)
        require_apart(written, plan.files)
        return comparing.run(plan, Progress())
    saved = read_report(args.baseline)
    plan = baseline.plan_again(saved, args.baseline, args.problem, *choices)
    require_apart(written, [*plan.files, args.baseline])
    return baseline.against(saved, args.baseline, plan, Progress(), limit, not options_of(args))


def _saved(args: Namespace, written: Sequence[str]) -> Report:
    if any((args.problem, args.solvers, args.mode, args.guests, args.baseline, options_of(args))):
        raise InputError("--from runs nothing, so it takes no --problem, --solvers or instance")
    require_apart(written, [args.saved])
    return read_report(args.saved)


def _deliver(
    report: Report, outputs: dict[str, str], plots: dict[str, str], args: Namespace
) -> None:
    """Save and print, so that the failure of one loses nothing of the other."""
    from cpcompare.comparing.document import regression_blocks
    from cpcompare.reporting.terminal import as_text, wants_color

    try:
        for path, format in outputs.items():
            write_file(path, render(report, format, args.stats))
        for path, format in plots.items():
            from cpcompare.comparing.plots import plot

            write_file(path, plot(report, format))
    finally:
        show(render(report, args.format or "table", args.stats, wants_color(sys.stdout)))
        if args.format == "csv" and report.baseline:  # its rows have no place for the changes
            print(as_text(regression_blocks(report.baseline)), end="", file=sys.stderr)
