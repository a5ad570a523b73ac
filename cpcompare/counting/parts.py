"""What a worker does: split a count into parts, and count some of them."""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from time import monotonic
from types import ModuleType
from typing import Any

from cpcompare.backends.plain import Stream, require_library
from cpcompare.counting.prefixes import go_to, prefixes
from cpcompare.problems import load
from cpcompare.problems.solvers import Kind, Solver
from cpcompare.workers.server import tell

# A compiled part's number, or a pickled prefix: its choices may be of a user's own types, which
# only a process that has loaded their file can read.
Part = int | bytes


@dataclass(frozen=True)
class Job:
    """What to count, and with what."""

    problem: str  # as `load` takes it
    solver: Solver
    args: bytes  # the solver's keyword arguments, pickled for the same reason as a prefix


@dataclass(frozen=True)
class Split:
    name: str  # two splits of one instance with the same name and length have the same parts
    parts: Sequence[Part]
    files: dict[str, bytes] = field(default_factory=dict)  # the user's code, by relative path


class Counter:
    """A job, loaded in a worker."""

    def __init__(self, job: Job) -> None:
        require_library(job.solver)
        self.problem = load(job.problem)
        self.args = pickle.loads(job.args)
        self.tree: Any = None
        if job.solver.kind is Kind.TREE:
            self.module = import_module("cpcompare.handwritten.template")
            self.tree = job.solver.load(self.problem)(**self.args)
        else:
            self.module = import_module(job.solver.module)
            _compile_once(self.module)

    def split(self) -> Split:
        if self.tree is None:
            return Split(self.module.SPLIT, range(self.module.split(**self.args)))
        found = prefixes(self.tree)
        files = dict(_user_files(self.problem.path)) if self.problem.path else {}
        code = sorted(files.items())  # an edit may change the counts and leave the prefixes
        digest = blake2b(repr((found, code)).encode(), digest_size=8).hexdigest()
        return Split(f"prefixes-{digest}", [pickle.dumps(prefix) for prefix in found], files)

    def count(self, parts: Sequence[Part], seconds: float) -> list[int]:
        """Count the first part, and then the next ones until the time is up."""
        deadline = monotonic() + seconds
        counts = []
        for part in parts:
            counts.append(self._count(part))
            if monotonic() >= deadline:
                break
        return counts

    def prepare(self) -> None:
        """Do beforehand what the first part would have to."""
        if self.tree is None:
            self.module.split(**self.args)

    def _count(self, part: Part) -> int:
        if isinstance(part, int):
            return int(self.module.count_part(part, **self.args))
        go_to(self.tree, pickle.loads(part))
        return Stream(self.module.depth_first(self.tree)).count()


def _compile_once(kernel: ModuleType) -> None:
    """One worker on each machine compiles. The others wait, and then find it in the cache."""
    if kernel.is_cached():
        return
    from filelock import FileLock

    with FileLock(Path(os.environ["NUMBA_CACHE_DIR"], "compiling.lock")):
        if not kernel.is_cached():
            tell("compiling the kernel: this is done once, and then cached")
            kernel.warm_up()


def _user_files(path: str) -> Iterator[tuple[str, bytes]]:
    """A problem file, and the modules that it has imported from beside it."""
    yield Path(path).name, Path(path).read_bytes()
    folder = Path(path).resolve().parent
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "cpcompare":
            continue
        stem = name.replace(".", "/")
        for relative in (f"{stem}.py", f"{stem}/__init__.py"):
            if getattr(module, "__file__", None) == str(folder / relative):
                yield relative, (folder / relative).read_bytes()
