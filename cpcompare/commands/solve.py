"""Print solutions only: the first (or best), or all of them."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import replace

from cpcompare.commands.options import add_instance_options, options_of, problem_of
from cpcompare.comparing.results import GAVE_UP, Settings, Status
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.parameters import whole_number
from cpcompare.core.problem import Instance, Mode, Problem, Solution, unscaled
from cpcompare.core.selection import Selection, parsed, select
from cpcompare.core.wording import number, printable
from cpcompare.problems import load
from cpcompare.problems.solvers import Kind, Solver, choose

_NO_LIMIT = 10**7


def add_arguments(parser: ArgumentParser) -> None:
    add_instance_options(parser)
    add = parser.add_argument
    add("--all", action="store_true", help="every solution, as it is found")
    add("--limit", metavar="K", help="the first K solutions")
    add("--style", help="the form of a solution ('cpcompare list' names each problem's)")
    add("--solvers", "--solver", metavar="NAME", help="which solver finds them (default: stack)")
    add("--timeout", metavar="S", help="seconds per instance (default: no limit)")
    add("--memory", metavar="MB", help=f"for the solver (default {Settings().memory:g})")


def run(args: Namespace) -> int:
    from cpcompare.comparing.measure import Runner
    from cpcompare.comparing.plan import make_settings
    from cpcompare.core.progress import Progress

    limit = parsed("limit", whole_number(1, 10**18), args.limit) if args.limit else None
    selection = _selection(args)
    problem = selection.problem
    style = args.style or next(iter(problem.styles))
    if style not in problem.styles:
        raise unknown("style", style, problem.styles)
    limits = {"timeout": args.timeout or _NO_LIMIT, "memory": args.memory}
    settings = make_settings(limits, selection.seed)
    solvers = _solvers(selection, args.solvers)

    code, progress = 0, Progress(bar=False)
    progress.warn_of(selection.instances)
    runners = [Runner(problem, one, selection.mode, settings, progress.say) for one in solvers]
    with ExitStack() as stack:
        for runner in runners:
            stack.callback(runner.close)
        for instance in selection.instances:
            if len(selection.instances) > 1:
                print(f"# {printable(instance.title)}", flush=True)
            for runner in runners:
                printer = _Printer(problem, instance, selection.mode, style, runner.solver.seeded)
                stop = runner.stream(instance, limit, printer.take)
                if not (stop and stop[0] is Status.SKIPPED):
                    break
            code = max(code, printer.finish(stop))
    return code


def _selection(args: Namespace) -> Selection:
    problem, options = load(problem_of(args)), options_of(args)
    selection = select(problem, options, args.mode)
    every = args.all or args.limit or args.mode == Mode.COUNT
    if selection.mode is Mode.BEST and every:
        raise InputError(f"this asks for the best solution of {problem.name}, so --all has no use")
    if selection.mode is Mode.BEST:
        return selection
    return replace(selection, mode=Mode.COUNT if every else Mode.FIRST)


def _solvers(selection: Selection, name: str | None) -> list[Solver]:
    """The solvers to try in turn, since a user's function may turn out only to count."""
    solvers = choose(selection.problem, name, selection.mode)
    if name and len(solvers) > 1:
        raise InputError("solve takes one solver")
    listing = [one for one in solvers if one.kind is not Kind.COUNTER]
    if not listing:
        raise InputError(f"{solvers[0].name} only counts: it lists no solutions")
    return sorted(listing, key=lambda one: one.name != "stack")  # it has no limit of depth


class _Printer:
    def __init__(
        self, problem: Problem, instance: Instance, mode: Mode, style: str, may_give_up: bool
    ) -> None:
        self.problem, self.instance, self.mode = problem, instance, mode
        self.draw, self.may_give_up = problem.styles[style], may_give_up
        self.last: Solution | None = None

    def take(self, solution: Solution) -> None:
        if self.mode is not Mode.BEST:
            text = printable(self.draw(solution, self.instance))
            print("\n" * (self.last is not None and "\n" in text) + text, flush=True)
        self.last = solution

    def finish(self, stop: tuple[Status, str] | None) -> int:
        """Print the best solution, say how the search ended, and give the exit code."""
        if self.mode is Mode.BEST and self.last is not None and self.problem.objective:
            print(printable(self.draw(self.last, self.instance)), flush=True)
            value = unscaled(
                self.problem.objective(self.last, self.instance), self.instance.decimals
            )
            label = "best so far, unproven" if stop else "optimum"
            print(f"{label}: {number(value)}", file=sys.stderr)
        if stop is None and self.last is None and self.may_give_up:
            stop = Status.TIMEOUT, GAVE_UP
        if stop:
            print(f"cpcompare: {stop[0]}: {stop[1]}", file=sys.stderr)
            return 1 if stop[0].at_fault else 3
        if self.last is None:
            print("No solution.", *map(printable, self.instance.notes))
        return 0
