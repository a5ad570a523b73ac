"""Test your own solver, or a class's, and say what is wrong with it.

examples:
  cpcompare check my_queens.py --problem queens
  cpcompare check --exec ./a.out --problem queens --n 4..12
  cpcompare check submissions/ --problem queens --output grades.csv

The code runs with your rights. The limits on time and memory are no sandbox.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress

from cpcompare.commands.options import add_instance_options, options_of, problem_of
from cpcompare.comparing.results import Settings
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.files import require_writable, write_file
from cpcompare.core.parameters import whole_number
from cpcompare.core.selection import parsed
from cpcompare.problems import load
from cpcompare.reporting.formats import EXTENSIONS, FORMATS, format_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="FILE.py, FILE.py:function, or a folder of them")
    add("--exec", metavar="COMMAND", help="a program that reads an instance and prints its answer")
    add_instance_options(parser)
    usual = Settings()
    add(
        "--timeout",
        metavar="S",
        help=f"per instance (default 2, or {usual.timeout:g} if you choose them)",
    )
    add("--memory", metavar="MB", help=f"per submission (default {usual.memory:g})")
    add("--jobs", metavar="K", help="files checked at once (default: one for each core, up to 8)")
    add("--format", help=f"for standard output: {', '.join(FORMATS)}")
    add("--output", metavar="FILE", action="append", help=f"save too: {' '.join(EXTENSIONS)}")


def run(args: Namespace) -> int:
    from cpcompare.checking.exam import make_exam
    from cpcompare.checking.grading import Grader
    from cpcompare.checking.layout import render
    from cpcompare.core.progress import Progress
    from cpcompare.reporting.terminal import wants_color

    if bool(args.files) == (args.exec is not None):
        raise InputError("give a Python file or a folder to check, or else --exec COMMAND")
    jobs = parsed("jobs", whole_number(1, 256), args.jobs or min(os.cpu_count() or 1, 8))
    outputs = _outputs(args)
    exam = make_exam(load(problem_of(args)), options_of(args), args.mode, vars(args))
    with closing(Grader(exam)) as grader:
        if args.files:
            report = grader.specs(args.files, jobs, Progress())
        else:
            report = grader.report([grader.program(args.exec)])
    try:
        for path, format in outputs.items():
            write_file(path, render(report, format))
    finally:
        sys.stdout.write(render(report, args.format or "table", wants_color(sys.stdout)))
    return 130 if report.interrupted else report.verdict.exit_code


def _outputs(args: Namespace) -> dict[str, str]:
    if args.format not in (None, *FORMATS):
        raise unknown("format", args.format, FORMATS)
    outputs = {path: format_of(path, args.format) for path in args.output or ()}
    sources = [options_of(args).get("input"), *args.files]
    for path in outputs:
        if path.lower().endswith(".py"):
            raise InputError(f"--output {path} would write a report over Python source")
        for source in filter(None, sources):
            with suppress(OSError):
                if os.path.samefile(source, path):
                    raise InputError(f"--output would overwrite {source}, which this run reads")
        require_writable(path)
    return outputs
