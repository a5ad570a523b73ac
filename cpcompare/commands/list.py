"""List the problems, with their options and solvers."""

from argparse import ArgumentParser, Namespace

from cpcompare.core.errors import InputError
from cpcompare.core.streams import show
from cpcompare.problems import builtin, load
from cpcompare.problems.catalogue import details, overview


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="PROBLEM", help="describe this one's solvers")
    parser.add_argument("--problem", metavar="NAME", help="the same")


def run(args: Namespace) -> int:
    name = args.name or args.problem
    if args.problem not in (None, name):
        raise InputError(f"list describes one problem, not both {name} and {args.problem}")
    show(details(load(name)) if name else overview(builtin()))
    return 0
