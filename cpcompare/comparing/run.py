"""A whole comparison: each solver on each instance, one at a time, and then the verdict."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import pairwise

from cpcompare.comparing.listings import listings
from cpcompare.comparing.measure import Runner
from cpcompare.comparing.results import (
    Comparison,
    Report,
    Result,
    Settings,
    Status,
    Verdict,
    Witness,
)
from cpcompare.comparing.verdict import best_result, judge, overall, reference_count
from cpcompare.core.errors import InputError
from cpcompare.core.machine import describe_machine
from cpcompare.core.problem import Instance, Mode, Problem, Solution
from cpcompare.core.progress import Progress
from cpcompare.core.selection import Selection
from cpcompare.problems.solvers import Solver, unsuited

_MAX_DRAWING = 20_000  # characters; a million queens are not worth keeping twice


@dataclass(frozen=True)
class Plan:
    """What to run, with every argument already checked."""

    selection: Selection
    solvers: tuple[Solver, ...]
    settings: Settings
    command: tuple[str, ...] = ()

    @property
    def files(self) -> list[str]:
        """The user's files that the run reads."""
        flags = ("--problem", "--input", "--with")
        return [value for flag, value in pairwise(self.command) if flag in flags]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the rows that were finished by then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def run(plan: Plan, progress: Progress) -> Report:
    problem, mode, instances = plan.selection.problem, plan.selection.mode, plan.selection.instances
    require_countable(plan.selection)
    brisk = len(instances) > 10 and "n" not in instances[0].options
    runners = [
        Runner(problem, one, mode, plan.settings, progress.say, brisk) for one in plan.solvers
    ]
    sources = listings(problem, plan.solvers, plan.command)
    comparisons: list[Comparison] = []
    results: list[Result] = []
    interrupted = False
    try:
        progress.warn_of(instances)
        progress.begin(len(instances) * len(runners))
        for instance in instances:
            for runner in runners:
                progress.working_on(f"{instance.title}: {runner.solver.name}")
                skipped = _skipped(runner.solver, mode, instance, comparisons)
                results.append(skipped or runner.measure(instance))
                if instance is instances[-1]:
                    runner.close()
                progress.advance()
            comparisons.append(_explained(_judged(plan, instance, results, runners), runners))
            comparisons[-1] = _drawn(comparisons[-1], problem, instance)
            results = []
    except KeyboardInterrupt:
        interrupted = True
        if results and len(comparisons) < len(instances):
            instance = instances[len(comparisons)]
            comparisons.append(_drawn(_judged(plan, instance, results, runners), problem, instance))
    finally:
        for runner in runners:
            runner.close()
        progress.end()

    environment = describe_machine()
    verdicts = [one.verdict for one in comparisons] + [Verdict.INCONCLUSIVE] * interrupted
    report = Report(
        overall(verdicts), tuple(comparisons), environment, plan.settings, plan.command, interrupted
    )
    report = replace(report, sources=sources)
    if interrupted:
        raise Interrupted(report)
    return report


def require_countable(selection: Selection) -> None:
    """Refuse to count at a size where only finding one solution makes sense."""
    limit = selection.problem.largest_counted
    for instance in selection.instances if limit and selection.mode is Mode.COUNT else ():
        if (n := instance.options["n"]) > limit:
            raise InputError(
                f"--n: {n:,} is too large to count (at most {limit:,}); --mode first finds one"
            )


def fingerprint(instance: Instance) -> str:
    """Identify what the solvers are given, whichever file or options it came from."""
    return blake2b(repr(sorted(instance.args.items())).encode(), digest_size=8).hexdigest()


def _skipped(
    solver: Solver, mode: Mode, instance: Instance, earlier: Sequence[Comparison]
) -> Result | None:
    """A sweep gives a solver up once it has met a limit at a smaller size.

    Not in `first` mode, where a larger size is often easier.
    """
    if mode not in solver.modes:
        return Result(solver.name, Status.SKIPPED, note=unsuited(solver, mode))
    n = instance.options.get("n")
    if mode is Mode.FIRST or not isinstance(n, int):
        return None
    for comparison in earlier:
        for result in comparison.results if comparison.instance["n"] < n else ():
            if result.solver == solver.name and result.status in (Status.TIMEOUT, Status.MEMORY):
                note = f"{result.status} at n={comparison.instance['n']}"
                return Result(solver.name, Status.SKIPPED, note=note)
    return None


def _judged(
    plan: Plan, instance: Instance, results: Sequence[Result], runners: Sequence[Runner]
) -> Comparison:
    problem, mode = plan.selection.problem, plan.selection.mode
    reference = reference_count(results, instance.published) if mode is Mode.COUNT else None
    comparison = Comparison(
        problem.reference,
        instance.options,
        mode,
        Verdict.INCONCLUSIVE,
        instance.published,
        tuple(_symmetry_checked(result, reference, problem, instance) for result in results),
        title=instance.title,
        notes=instance.notes,
        maximize=problem.maximize,
        up_to_symmetry=reference.up_to_symmetry if reference else None,
        fingerprint=fingerprint(instance),
    )
    if holder := best_result(comparison):
        comparison = replace(comparison, example=holder.solution)
    for runner in runners:
        if reference and runner.solver.name == reference.solver and runner.audit:
            comparison = replace(comparison, example=runner.audit.first)
    return judge(comparison, [one.name for one in plan.solvers if plan.settings.strict])


def _symmetry_checked(
    result: Result, reference: Result | None, problem: Problem, instance: Instance
) -> Result:
    published = problem.symmetry.published(instance) if problem.symmetry else None
    if result is reference and published and result.up_to_symmetry not in (None, published.value):
        note = (
            f"has {result.up_to_symmetry} classes, but {published.source} gives {published.value}"
        )
        return replace(result, status=Status.WRONG, note=note)
    return result


def _explained(comparison: Comparison, runners: Sequence[Runner]) -> Comparison:
    """Give each solver whose set of solutions differs one solution that shows how."""
    if comparison.mode is not Mode.COUNT or comparison.verdict is not Verdict.DISAGREE:
        return comparison
    pairs = list(zip(comparison.results, runners, strict=True))
    trusted = next((run for one, run in pairs if one.status is Status.OK and run.audit), None)
    results = []
    for result, runner in pairs:
        if result.status is Status.WRONG and not result.witness:
            result = replace(result, witness=_difference(runner, trusted))
        results.append(result)
    return replace(comparison, results=tuple(results))


def _difference(suspect: Runner, trusted: Runner | None) -> Witness | None:
    if not (trusted and trusted.audit and suspect.audit):
        return None
    sums = enumerate(zip(suspect.audit.sums, trusted.audit.sums, strict=True))
    index = next((index for index, (one, other) in sums if one != other), None)
    if index is None:
        return None
    given, wanted = suspect.bucket(index), trusted.bucket(index)
    if given is None or wanted is None:
        return None
    times, right = Counter(map(repr, given)), set(map(repr, wanted))
    witnesses = (
        [Witness("repeated", one) for one in given if times[repr(one)] > 1]
        + [Witness("missing", one) for one in wanted if repr(one) not in times]
        + [Witness("extra", one) for one in given if repr(one) not in right]
    )
    return witnesses[0] if witnesses else None


def _drawn(comparison: Comparison, problem: Problem, instance: Instance) -> Comparison:
    """Add the drawings, so that a saved report can show them without the instance."""

    def draw(solution: Solution | None) -> str | None:
        with suppress(Exception):  # an invalid solution may have any shape
            if (
                solution is not None
                and len(text := problem.draw(solution, instance)) <= _MAX_DRAWING
            ):
                return text
        return None

    results = tuple(
        replace(one, witness=replace(one.witness, drawing=draw(one.witness.solution)))
        if one.witness
        else one
        for one in comparison.results
    )
    return replace(comparison, results=results, drawing=draw(comparison.example))
