"""Test your own solver, or a class's, and say what is wrong with it.

examples:
  cpcompare check my_queens.py --problem queens
  cpcompare check --exec ./a.out --problem queens --n 4..12
  cpcompare check class/ --by-folder --problem queens --output grades.csv --output feedback.html
  cpcompare check submission/ --problem queens --format gradescope --output results.json

The code runs with your rights. The limits on time and memory are no sandbox.
"""

import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from cpcompare.checking.api import check_class, check_files, check_students, report_of
from cpcompare.checking.grader import Grader
from cpcompare.checking.plan import make_check_plan
from cpcompare.checking.report import CheckReport, document
from cpcompare.checking.roster import one_student
from cpcompare.commands.options import add_instance_options, inputs_of, options_of, problem_of
from cpcompare.commands.outputs import add_output_options, deliver, outputs_of
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, positive_number, whole_number
from cpcompare.core.progress import Progress
from cpcompare.core.settings import Settings
from cpcompare.core.streams import say
from cpcompare.core.wording import printable
from cpcompare.problems import load
from cpcompare.reporting.formats import EXTENSIONS, render

_EXTENSIONS = EXTENSIONS | {".xml": "junit"}
_DIALECTS = [(".json", "gradescope")]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files", nargs="*", metavar="FILE", help="FILE.py, FILE.py:function, FILE.ipynb or a folder"
    )
    add("--exec", metavar="COMMAND", help="a program that reads an instance and prints its answer")
    add("--adapter", metavar="FILE", help="a Python file that says how to call each submission")
    add("--by-folder", action="store_true", help="give one row to each subfolder: one student's")
    add_instance_options(parser, positionals=True)
    usual = f"default 2, or {Settings.timeout:g} if you choose them"
    add("--timeout", metavar="S", help=f"per instance ({usual})")
    add("--memory", metavar="MB", help=f"per submission (default {Settings.memory:g})")
    add("--jobs", metavar="K", help="files checked at once (default: one for each core, up to 8)")
    add_output_options(parser, _EXTENSIONS, _DIALECTS)
    add("--max-score", metavar="POINTS", help="full marks, with --format gradescope (default 1)")


def run(args: Namespace) -> int:
    if bool(args.files) == (args.exec is not None):
        raise InputError("give a Python file or a folder to check, or else --exec COMMAND")
    if args.by_folder and not args.files:
        raise InputError("--by-folder takes a folder of students' folders, not --exec")
    if args.max_score is not None and args.format != "gradescope":
        raise InputError("--max-score is for --format gradescope: any other score is from 0 to 1")
    max_score = parsed("max_score", positive_number(1e6), args.max_score or 1)
    jobs = parsed("jobs", whole_number(1, 256), args.jobs or min(os.cpu_count() or 1, 8))
    outputs = outputs_of(args, _EXTENSIONS, _DIALECTS)
    for path in outputs.files:
        if path.lower().endswith((".py", ".ipynb")):
            raise InputError(f"--output {path} would write a report over Python source")
    outputs.require_apart([args.problem, args.adapter, *inputs_of(args), *args.files])
    plan = make_check_plan(
        load(problem_of(args)), options_of(args), args.mode, vars(args), args.adapter
    )
    own = filter(None, (plan.problem.path, args.adapter, *inputs_of(args), *outputs.files))
    with closing(Grader(plan)) as grader:
        report = _check(args, grader, jobs, list(own))
    if outputs.printed == "csv":  # it has nothing but rows
        for sentence in report.left_out:
            say(f"warning: {printable(sentence)}")
    exit_code = 130 if report.interrupted else report.verdict.exit_code
    return deliver(outputs, partial(render, document(report, max_score)), exit_code)


def _check(args: Namespace, grader: Grader, jobs: int, own: list[str]) -> CheckReport:
    if not args.files:
        return report_of(grader.plan, [grader.program(args.exec)])
    if args.by_folder:
        return check_class(grader, args.files, jobs, Progress(), own)
    if args.format == "gradescope":  # which runs an autograder once for each student
        return check_students(grader, [one_student(args.files, own)], jobs, Progress())
    return check_files(grader, args.files, jobs, Progress(), own)
