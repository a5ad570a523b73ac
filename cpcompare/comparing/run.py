"""A whole comparison: which instances are still to do, where they run, and the report."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from time import monotonic
from typing import TYPE_CHECKING, Any

from cpcompare.backends import distributions
from cpcompare.comparing.bench import Bench, Case, Setup
from cpcompare.comparing.listings import listings
from cpcompare.comparing.plan import Plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Comparison
from cpcompare.comparing.sampling import FEW
from cpcompare.core.errors import InputError
from cpcompare.core.machine import describe_machine, differences
from cpcompare.core.progress import Progress
from cpcompare.core.status import Status, Verdict, overall
from cpcompare.core.values import Instance, Mode
from cpcompare.core.wording import amount, printable
from cpcompare.problems.solvers import unsuited

if TYPE_CHECKING:
    from cpcompare.comparing.checkpoint import Checkpoint

_MOST_HELD = 128  # instances that exist at one time, if they are so small that
_BUILDING_SECONDS = 0.02  # building them all takes no longer than this
_ON_A_CLUSTER = "The solvers ran on a Dask cluster. The machine named here only sent out the work."


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the rows that were finished by then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


class Refused(InputError):
    """Bad input that showed only in the middle of a run, with the instances finished before it."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report


def run(plan: Plan, progress: Progress) -> Report:
    """Measure and judge. Interrupted and Refused hold the report so far."""
    experiment = _Experiment(plan, progress)
    try:
        experiment.run()
    except KeyboardInterrupt:
        raise Interrupted(experiment.report(interrupted=True)) from None
    except InputError as error:
        if not experiment.done:
            raise
        raise Refused(str(error), experiment.report(interrupted=True)) from None
    return experiment.report()


class _Experiment:
    def __init__(self, plan: Plan, progress: Progress) -> None:
        self._plan, self._selection, self._progress = plan, plan.selection, progress
        selection, total = plan.selection, len(plan.selection.instances)
        self._sizes = selection.swept == ("n",) and not selection.inputs[1:]  # a plain sweep
        summed = 1 if self._sizes else total
        self._setup = Setup(plan.solvers, selection.mode, plan.settings, selection.swept, summed)
        self._unsuited = {
            solver.name: f"it {unsuited(solver, selection.mode)}"
            for solver in plan.solvers
            if selection.mode not in solver.modes
        }
        self._limited: dict[str, tuple[int, Status]] = {}  # each one's least size with a limit
        self._sources = listings(plan.solvers)
        self._environment = describe_machine(distributions())
        self._notes = [*selection.left_out, *([_ON_A_CLUSTER] if plan.scheduler else [])]
        self._checkpoint: Checkpoint | None = None
        self._held: dict[int, Instance] = {}  # those under way, for the checkpoint
        self.done: dict[int, Comparison] = {}

    def run(self) -> None:
        plan, progress, total = self._plan, self._progress, len(self._selection.instances)
        for note in self._selection.left_out:
            progress.say(printable(f"warning: {note}"))
        if self._selection.swept and not self._sizes:
            progress.say(self._size())
        with ExitStack() as stack:
            if plan.checkpoint is not None:
                self._resume(plan.checkpoint, stack)
            waiting = [index for index in range(total) if index not in self.done]
            stack.callback(progress.end)
            progress.begin(len(waiting) * len(plan.solvers))
            compare = self._shared_out if plan.jobs > 1 or plan.scheduler else self._in_turn
            for index, comparison in compare(waiting, stack) if waiting else ():
                self._keep(index, comparison)
                instance = self._held.pop(index)
                if self._checkpoint:
                    self._checkpoint.record(instance, comparison)

    def report(self, interrupted: bool = False) -> Report:
        comparisons = tuple(self.done[index] for index in sorted(self.done))
        verdicts = [comparison.verdict for comparison in comparisons]
        return Report(
            overall([*verdicts, Verdict.INCONCLUSIVE] if interrupted else verdicts),
            comparisons,
            self._environment,
            self._plan.settings,
            self._plan.command,
            interrupted,
            sources=self._sources,
            added=self._plan.added,
            notes=tuple(self._notes),
        )

    def _size(self) -> str:
        grid, total = self._selection.grid, len(self._selection.instances)
        sizes = {name: len(grid.sweeps[name]) for name in grid.swept}
        parts = [
            f"{size:,} " + ("seeds" if name == "seed" else f"values of {name}")
            for name, size in sizes.items()
        ]
        if self._selection.inputs[1:] or total > grid.size:
            parts.append("each instance read")
        runs = amount(total * len(self._plan.solvers), "run")
        limit = f"{self._plan.settings.timeout:g} s"
        size = f"{' x '.join(parts)} = {total:,} instances" if parts[1:] else parts[0]
        return f"{size}: {runs}, each limited to {limit}"

    def _resume(self, path: str, stack: ExitStack) -> None:
        from cpcompare.comparing.checkpoint import Checkpoint

        checkpoint = Checkpoint(path, self._plan, self._environment)
        self._checkpoint = stack.enter_context(closing(checkpoint))
        total = len(self._selection.instances)
        for index in range(total):
            if checkpoint.is_empty:
                break
            if comparison := checkpoint.finished(self._case(index).instance):
                self._keep(index, comparison)
        if checkpoint.damaged:
            ignored = amount(checkpoint.damaged, "damaged line")
            self._progress.say(printable(f"warning: ignoring {ignored} in {path}"))
        if self.done:
            self._progress.say(f"resuming: {len(self.done):,} of {total:,} instances are done")
            note = f"{len(self.done):,} of {total:,} instances come from the checkpoint {path}"
            changes = "; ".join(differences(checkpoint.environment, self._environment))
            self._notes.append(f"{note}. Since it was begun, {changes}." if changes else f"{note}.")

    def _in_turn(
        self, indices: Sequence[int], stack: ExitStack
    ) -> Iterator[tuple[int, Comparison]]:
        bench = Bench(self._selection.problem, self._setup, self._progress)
        under_way: deque[int] = deque()

        def end(*error: Any) -> None:
            if isinstance(error[1], KeyboardInterrupt) and (rows := bench.unfinished()):
                self.done[under_way[0]] = rows
            bench.close()

        stack.push(end)
        waiting, most = deque(indices), _MOST_HELD if self._setup.summed > FEW else 1
        while waiting:
            cases, deadline = list[Case](), monotonic() + _BUILDING_SECONDS
            while waiting and (not cases or (len(cases) < most and monotonic() < deadline)):
                try:
                    cases.append(self._begun(waiting[0]))
                except InputError:
                    if not cases:  # or else it is met again, once those before it are done
                        raise
                    break
                under_way.append(waiting.popleft())
            for comparison in bench.compare(cases, last=not waiting):
                yield under_way.popleft(), comparison

    def _shared_out(
        self, indices: Sequence[int], stack: ExitStack
    ) -> Iterator[tuple[int, Comparison]]:
        from cpcompare.comparing.side_by_side import shared_out

        coming = shared_out(self._plan, self._setup, self._begun, indices, self._progress.say)
        for index, comparison in stack.enter_context(closing(coming)):
            self._progress.working_on(comparison.title)
            for _ in comparison.results:
                self._progress.advance()
            yield index, comparison

    def _begun(self, index: int) -> Case:
        case = self._case(index)
        self._progress.warn_of([case.instance])
        self._held[index] = case.instance
        return case

    def _case(self, index: int) -> Case:
        """Build an instance. A random one that every solver skips only gets its title."""
        if not self._limited:
            return Case(self._selection.instances[index], self._unsuited)
        n = self._selection.grid.point(index)["n"]
        skipped = self._unsuited | {
            name: f"{status} at n={size}"
            for name, (size, status) in self._limited.items()
            if size < n
        }
        options = next(iter(self.done.values())).instance | {"n": n}
        random = "seed" in options and not self._selection.problem.path
        if random and len(skipped) == len(self._plan.solvers):
            sizes = (f"{name}={value}" for name, value in options.items() if name != "seed")
            title = ", ".join([*sizes, f"seed {options['seed']}"])
            return Case(Instance(title, options, {}), skipped, built=False)
        return Case(self._selection.instances[index], skipped)

    def _keep(self, index: int, comparison: Comparison) -> None:
        """After a limit a solver skips larger sizes, except in `first` mode: they may be easier."""
        self.done[index] = comparison
        if self._sizes and self._selection.mode is not Mode.FIRST:
            for row in comparison.results:
                if row.status in (Status.TIMEOUT, Status.MEMORY):
                    here = comparison.position, row.status
                    self._limited[row.solver] = min(here, self._limited.get(row.solver, here))
