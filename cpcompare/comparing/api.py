"""The Python way to run a comparison, to solve one instance, and to read saved reports."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cpcompare.comparing.merged import merged
from cpcompare.comparing.plan import make_plan
from cpcompare.comparing.report import Report
from cpcompare.comparing.run import run
from cpcompare.comparing.saved import read_report
from cpcompare.comparing.solutions import selection_to_solve, solutions_of
from cpcompare.core.errors import InputError
from cpcompare.core.parameters import parsed, whole_number
from cpcompare.core.progress import Progress
from cpcompare.core.settings import NO_TIMEOUT, make_settings
from cpcompare.core.sweeps import MAX_GRID
from cpcompare.problems import load as load_problem
from cpcompare.problems.user_cell import reference_to
from cpcompare.problems.user_loading import read_afresh
from cpcompare.workers.reserve import keeping_workers


def compare(
    problem: Any,
    *,
    mode: str | None = None,
    solvers: Any = None,
    timeout: float | None = None,
    memory: float | None = None,
    repeat: int | None = None,
    threads: int | None = None,
    strict: bool = False,
    stats: bool = False,
    adapter: Any = None,
    jobs: Any = None,
    scheduler: Any = None,
    checkpoint: Any = None,
    **options: Any,
) -> Report:
    """Run solvers side by side and judge them: `compare("queens", n=range(4, 11))`.

    The problem is a name, a file, or a function that returns a network. `solvers` holds names and
    your own functions. `options` are the problem's own, `seed` and `instance`: give a range or a
    list to sweep one. A bad argument raises InputError at once.
    """
    limits = {"timeout": timeout, "memory": memory, "repeat": repeat, "threads": threads}
    later = {"adapter": adapter, "jobs": jobs, "scheduler": scheduler, "checkpoint": checkpoint}
    with keeping_workers(), read_afresh():
        options = {name: _listed(value) for name, value in options.items()}
        reference = reference_to(problem, options | later)
        if any(value is not None for value in later.values()):
            for name in later.keys() & {each.name for each in load_problem(reference).parameters}:
                options[name] = later.pop(name)  # a problem of the user's has the first claim
        how = limits | later | {"strict": strict, "stats": stats}
        plan = make_plan(reference, options, mode, solvers, how, adapter=later.get("adapter"))
        return run(plan, Progress(bar=False))


def _listed(value: Any) -> Any:
    """An option is read more than once, so an iterator will not do. An endless one is cut."""
    return list(islice(value, 10 * MAX_GRID + 1)) if isinstance(value, Iterator) else value


def solve(
    problem: Any,
    *,
    all: bool = False,
    limit: int | None = None,
    solver: str | None = None,
    solvers: str | Iterable[str] | None = None,
    mode: str | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    **options: Any,
) -> Any:
    """The first solution, or the best, or None if there is none: `solve("queens", n=8)`.

    With `all` or a `limit`, a list of solutions. Each has passed the checker. It is a tuple, which
    `print` draws. Raises TimeoutError or MemoryError at a limit, and RuntimeError for a bad solver.
    """
    most = None if limit is None else parsed("limit", whole_number(1, 10**18), limit)
    with keeping_workers(), read_afresh():
        every = all or most is not None
        selection = selection_to_solve(reference_to(problem, options), options, mode, every)
        limits = {"timeout": NO_TIMEOUT if timeout is None else timeout, "memory": memory}
        found = solutions_of(
            selection, solver or solvers, make_settings(limits, selection.seed), most
        )
    return found if every or mode == "count" else next(iter(found), None)


def load(*paths: str | os.PathLike[str]) -> Report:
    """Read a report that was saved as JSON. Several are merged, as by `--from`."""
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("load takes the name of a JSON report, or of several")
    return merged({os.fspath(path): read_report(os.fspath(path)) for path in paths})
