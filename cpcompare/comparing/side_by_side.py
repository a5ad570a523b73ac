"""Instances shared among several benches: on this machine's cores, or on a Dask cluster."""

import os
import pickle
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from time import monotonic

from cpcompare.comparing.bench import Bench, Case, Setup
from cpcompare.comparing.plan import Plan
from cpcompare.comparing.results import Comparison
from cpcompare.core.cells import Cell
from cpcompare.core.errors import InputError
from cpcompare.core.progress import Progress
from cpcompare.core.solver import Say
from cpcompare.problems import load
from cpcompare.problems.user_loading import code_files
from cpcompare.workers.cluster import Cluster
from cpcompare.workers.limits import Stopped
from cpcompare.workers.pool import LocalPool, share
from cpcompare.workers.server import tell
from cpcompare.workers.worker import packed

_LEAST_SECONDS = 1.0  # for a batch: what quick solvers did for cases that are handed back is lost


@dataclass(frozen=True)
class _Job:
    """Its parts are cases, and their results comparisons. Both may hold a user's own types."""

    problem: str
    setup: Setup
    folder: str  # the user's, which another machine may have too

    def load(self) -> "_LoadedBench":
        with suppress(OSError):
            os.chdir(self.folder)
        return _LoadedBench(load(self.problem), self.setup, _Telling(bar=False))

    def moved(self, path: str) -> "_Job":
        rows = self.setup.solvers
        rows = tuple(replace(row, file=path) if row.file == self.problem else row for row in rows)
        return _Job(path, replace(self.setup, solvers=rows), self.folder)


class _Telling(Progress):
    def say(self, message: str) -> None:
        tell(message)


class _LoadedBench(Bench):
    def work(self, parts: Sequence[bytes], seconds: float) -> list[bytes] | InputError:
        deadline, done = monotonic() + max(seconds, _LEAST_SECONDS), []
        try:
            for comparison in self.compare(list(map(pickle.loads, parts))):
                done.append(pickle.dumps(comparison))
                if monotonic() > deadline:
                    break
        except InputError as error:  # if some are done, it is met again in the next batch
            return done or error
        return done


def shared_out(
    plan: Plan, setup: Setup, case: Callable[[int], Case], indices: Sequence[int], say: Say
) -> Generator[tuple[int, Comparison], None, None]:
    """Yield the comparisons of the cases with these indices, as they come in."""
    problem = plan.selection.problem
    job = _Job(problem.reference, setup, os.getcwd())
    pool = Cluster(plan.scheduler, say) if plan.scheduler else LocalPool(job, plan.jobs, say)
    try:
        with closing(pool):
            if isinstance(pool, Cluster):
                travels = problem.path and not isinstance(problem.path, Cell)
                pool.begin(job, dict(code_files(problem.reference)) if travels else {})
            for batch in share(pool, lambda index: packed(case(index)), indices):
                for index, result in batch.items():
                    comparison = replace(pickle.loads(result), problem=str(problem.reference))
                    yield index, replace(comparison, disturbed=True)
    except Stopped as stop:
        raise InputError(f"the run cannot go on: {stop.note}") from None
