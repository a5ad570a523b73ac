"""Every solver of a comparison on instance after instance: one at a time, and then the verdict."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile

from cpcompare.comparing.blame import hints, refuse_shared_fault
from cpcompare.comparing.measure import Measured, Runner
from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.verdict import best_result, judge, reference_count
from cpcompare.comparing.witnesses import explained, unless_incomplete
from cpcompare.core.problem import Problem
from cpcompare.core.progress import Progress
from cpcompare.core.settings import Settings
from cpcompare.core.solver import Solver
from cpcompare.core.status import Status, Verdict
from cpcompare.core.values import Instance, Mode, Solution, updated

_MAX_DRAWING = 20_000  # characters; a million queens are not worth keeping twice


@dataclass(frozen=True)
class Case:
    """An instance, and why each solver that is not to run on it is skipped."""

    instance: Instance
    skipped: Mapping[str, str] = field(default_factory=dict)
    built: bool = True  # if not, it has only a title and options


@dataclass(frozen=True)
class Setup:
    """What is the same for every instance of a run."""

    solvers: tuple[Solver, ...]
    mode: Mode
    settings: Settings
    swept: tuple[str, ...]
    summed: int  # how many instances' times are summed up, or 1 if each is shown in full


class Bench:
    def __init__(self, problem: Problem, setup: Setup, progress: Progress) -> None:
        self._problem, self._setup, self._progress = problem, setup, progress
        how = (setup.mode, setup.settings, progress.say, setup.summed)
        self._runners = [Runner(problem, solver, *how) for solver in setup.solvers]
        self._under_way: tuple[Case, list[Measured]] | None = None

    def compare(self, cases: Sequence[Case], last: bool = False) -> Iterator[Comparison]:
        """Yield each case's comparison. A quick solver runs ahead, for a moment at a time.

        If these are the `last` cases, each worker is given up as soon as it has done them.
        """
        ahead: list[list[Measured]] = [[] for _ in self._runners]
        for place, case in enumerate(cases):
            row: list[Measured] = []
            self._under_way = case, row
            for runner, measured in zip(self._runners, ahead, strict=True):
                if len(measured) == place:
                    measured += self._measure(runner, cases[place:])
                    if last and len(measured) == len(cases):
                        runner.close()
                row.append(measured[place])
                self._progress.advance()
            refuse_shared_fault(self._problem, case.instance, [result for result, _ in row])
            comparison = self._drawn(explained(self._judged(case, row), self._runners), case)
            self._under_way = None
            yield comparison

    def unfinished(self) -> Comparison | None:
        """The rows so far of the case that was interrupted, if it has any."""
        if self._under_way and self._under_way[1]:
            return self._drawn(self._judged(*self._under_way), self._under_way[0])
        return None

    def close(self) -> None:
        for runner in self._runners:
            runner.close()

    def _measure(self, runner: Runner, cases: Sequence[Case]) -> list[Measured]:
        solver = runner.solver
        self._progress.working_on(f"{cases[0].instance.title}: {solver.name}")
        if why := cases[0].skipped.get(solver.name):
            measured = [Measured(Result(solver.name, Status.SKIPPED, note=why))]
        else:
            wanted = takewhile(lambda case: solver.name not in case.skipped, cases)
            measured = runner.measure([case.instance for case in wanted])
        marked = self._problem.breaks_symmetry(solver)
        label = {"method": solver.method, "described": solver.described, "breaks_symmetry": marked}
        if solver.backend.apart:
            label["peak_memory_mb"] = None
        return [Measured(updated(result, **label), audit) for result, audit in measured]

    def _judged(self, case: Case, row: Sequence[Measured]) -> Comparison:
        problem, setup, instance = self._problem, self._setup, case.instance
        for runner, (_, audit) in zip(self._runners, row, strict=False):
            runner.turn_to(instance, audit)
        symmetry = problem.symmetry if setup.mode is Mode.COUNT and case.built else None
        results = (result for result, _ in row)
        comparison = Comparison(
            str(problem.reference),
            instance.options,
            setup.mode,
            Verdict.INCONCLUSIVE,
            instance.published,
            tuple(map(partial(unless_incomplete, instance), results, self._runners)),
            title=instance.title,
            notes=instance.notes,
            maximize=problem.maximizes(instance),
            fingerprint=instance.fingerprint if case.built else None,
            read_as=instance.read_as,
            swept=setup.swept,
            published_classes=symmetry.published(instance) if symmetry else None,
        )
        required = [solver.name for solver in setup.solvers if setup.settings.strict]
        if setup.mode is not Mode.COUNT:
            holder = best_result(comparison)
            return judge(updated(comparison, example=holder.solution if holder else None), required)
        comparison = judge(comparison, required)
        audits = {result.solver: audit for result, audit in row}
        trusted = (reference_count(comparison.results, instance.published), *comparison.results)
        listers = (audits[each.solver] for each in trusted if each and each.ok and each.digest)
        example = next((audit.first for audit in listers if audit), None)
        notes = (*comparison.notes, *hints(problem, comparison))
        return updated(comparison, example=example, notes=notes)

    def _drawn(self, comparison: Comparison, case: Case) -> Comparison:
        """Add the drawings, so that a saved report can show them without the instance."""

        def draw(solution: Solution | None) -> str | None:
            with suppress(Exception):  # an invalid solution may have any shape
                text = None if solution is None else self._problem.draw(solution, case.instance)
                return text if len(text or "") <= _MAX_DRAWING else None
            return None

        results = tuple(
            updated(result, witness=updated(result.witness, drawing=draw(result.witness.solution)))
            if result.witness
            else result
            for result in comparison.results
        )
        return updated(comparison, results=results, drawing=draw(comparison.example))
