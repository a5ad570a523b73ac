"""The finished instances of an experiment, from which it can go on (docs/experiments.md)."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import asdict
from hashlib import blake2b
from pathlib import Path
from typing import Any

from cpcompare.comparing.plan import Plan
from cpcompare.comparing.results import Comparison
from cpcompare.core.cells import Cell
from cpcompare.core.journal import Journal
from cpcompare.core.references import outline
from cpcompare.core.values import Instance
from cpcompare.problems.user_faults import possible_files
from cpcompare.reporting.json_form import decode, jsonable

_FREE = ("seed", "stats")  # settings that may change: an instance's key holds its seed


class Checkpoint(Journal):
    """A record is an instance's key, and then its comparison as a report's JSON holds it."""

    MAGIC, FORMAT, WORK = b"cpcompare-experiment ", 1, "comparison"

    def __init__(self, path: str, plan: Plan, environment: dict[str, Any]) -> None:
        self._plan, problem = plan, plan.selection.problem
        self._conditions = {
            "problem": problem.name,
            "mode": str(plan.selection.mode),
            "solvers": ",".join(solver.name for solver in plan.solvers),
            **{name: value for name, value in asdict(plan.settings).items() if name not in _FREE},
        }
        self._code = _digest(*_users_code(plan))
        self._records: dict[bytes, bytes] = {}
        super().__init__(path)
        try:
            if self._header is None:
                self._write(self._conditions | {"code": self._code, "environment": environment}, ())
            self._open()
        except BaseException:
            self.close()
            raise
        self.environment: dict[str, Any] = (self._header or {})["environment"]  # of the first run

    @property
    def is_empty(self) -> bool:
        return not self._records

    def finished(self, instance: Instance) -> Comparison | None:
        """The comparison of this very instance, if an earlier run made it."""
        if (record := self._records.pop(self._key(instance), None)) is None:
            return None
        saved = json.loads(record) | {"swept": list(self._plan.selection.swept)}
        saved |= {"instance": jsonable(instance.options), "title": instance.title}
        comparison: Comparison = decode(Comparison, saved, "comparison")
        return comparison

    def record(self, instance: Instance, comparison: Comparison) -> None:
        text = json.dumps(jsonable(comparison), separators=(",", ":"))
        self._append([b"%s %s" % (self._key(instance), text.encode())])

    def _key(self, instance: Instance) -> bytes:
        """All that an instance holds, and any file that a problem file's parameters name."""
        own = self._plan.selection.problem.path
        files = filter(os.path.isfile, possible_files(instance.args).values()) if own else ()
        options = {"seed": self._plan.settings.seed, **instance.options}
        if "input" in options:
            options["input"] = Path(str(options["input"])).name  # its folder may move
        held = (instance.fingerprint, instance.decimals, instance.published, instance.view)
        place = json.dumps(jsonable([options, *held]), sort_keys=True).encode()
        return _digest(place, *(Path(file).read_bytes() for file in files)).encode()

    def _accept(self, header: dict[str, Any]) -> None:
        for name, value in self._conditions.items():
            if header.get(name, value) != value:
                was = "not set" if header[name] is None else header[name]
                raise self._refusal(f"is of another experiment, in which {name} was {was}")
        if header["code"] != self._code:
            raise self._refusal("was begun before your code changed: name another checkpoint")
        dict(header["environment"])  # raises if it is damaged

    def _take(self, record: bytes) -> bool:
        key, _, text = record.partition(b" ")
        if text:
            self._records[key] = text
        return bool(text)


def _users_code(plan: Plan) -> Iterator[bytes]:
    for path in dict.fromkeys(filter(None, [plan.selection.problem.path, *plan.solver_files])):
        if isinstance(path, Cell):
            yield outline(path.content())
        elif os.path.isfile(path):
            yield from _with_neighbours(Path(path))


def _with_neighbours(path: Path) -> Iterator[bytes]:
    """A file, and the Python files in its folder that it may import, directly or not."""
    files = [path]
    for file in files:  # the list grows as it is read
        yield (source := file.read_bytes())
        for line in re.findall(rb"(?m)^\s*(?:from|import) .*", source):
            for name in re.findall(r"\w+", line.decode(errors="replace")):
                found = [path.with_name(f"{name}.py"), *_package(path.with_name(name))]
                files += [each for each in found if each.is_file() and each not in files]


def _package(folder: Path) -> list[Path]:
    return sorted(folder.glob("**/*.py")) if folder.is_dir() else []


def _digest(*parts: bytes) -> str:
    return blake2b(b"\0".join(parts), digest_size=12).hexdigest()
