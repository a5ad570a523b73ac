"""The source of the solvers in a run, for its report. Files are read, and never imported."""

import ast
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cpcompare.backends.ladder import Ladder
from cpcompare.backends.tree import DepthFirst
from cpcompare.comparing.results import Listing
from cpcompare.core.bundled import FOLDERS, HOME, PACKAGE, csp_strategy
from cpcompare.core.cells import Cell
from cpcompare.core.errors import InputError
from cpcompare.core.solver import Solver
from cpcompare.readers.source import open_source

_LONGEST = 50_000  # characters kept of a user's file

# An import is followed, except into bookkeeping and the machinery under the compiled kernels.
_NOT_FOLLOWED = (
    "handwritten/compiled/",
    *(f"handwritten/csp/{part}.py" for part in ("network", "report", "state", "strategy")),
    *(
        f"handwritten/general/{part}.py"
        for part in ("description", "expressions", "functions", "rewriting", "state")
    ),
)
_IN_HARNESS = ("problems.", "backends.translations.")  # all of it that is any solver's own code

_Name = tuple[str, str]  # a file, and a name at its top level
_dates: dict[Path, int | None] = {}  # of the files that were read


@dataclass(frozen=True)
class _File:
    lines: list[str]
    statements: list[ast.stmt]
    binders: dict[str, ast.stmt]  # the statement that defines or imports each name


def listings(solvers: Sequence[Solver]) -> tuple[Listing, ...]:
    """Users' files whole, then the parts of our own files that these solvers need."""
    if any(_date(path) != date for path, date in _dates.items()):  # edited since an earlier call
        _dates.clear()
        _read.cache_clear()
        _uses.cache_clear()
    users: dict[str, list[str]] = {}
    for solver in solvers:
        if solver.file:
            users.setdefault(solver.file, []).append(solver.name)
    whole = [Listing(str(path), tuple(names), _user_text(path)) for path, names in users.items()]
    return (*(listing for listing in whole if listing.text), *_excerpts(solvers))


def _user_text(path: str) -> str:
    if isinstance(path, Cell):
        return path.source[:_LONGEST]
    try:
        text = open_source(path).text.rstrip() if os.path.isfile(path) else ""
    except InputError:
        return ""
    if len(text) > _LONGEST:
        return f"{text[:_LONGEST]}\n# ... and {len(text) - _LONGEST:,} more characters"
    return text


def _excerpts(solvers: Sequence[Solver]) -> Iterator[Listing]:
    """One listing for each file, so that what solvers share is shown once."""
    needed: dict[str, set[ast.stmt]] = {}
    users: dict[str, dict[str, None]] = {}
    for solver in solvers:
        for file, name in _closure(list(_entries(solver))):
            statement = _read(file).binders[name]
            needed.setdefault(file, set()).add(statement)
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):  # not for a mere alias
                users.setdefault(file, {})[solver.name] = None
    for file, names in users.items():
        yield Listing(file, tuple(names), _excerpt(_read(file), needed[file]))


def _entries(solver: Solver) -> Iterator[_Name]:
    """Where reading starts: the solver itself, and the engine that runs it."""
    for target in (solver.target, *_engines(solver)):
        module, _, name = target.partition(":")
        file = module.replace(".", "/") + ".py"
        if module.startswith(_IN_HARNESS):
            file = f"cpcompare/{file}"
        elif module.partition(".")[0] not in FOLDERS:
            continue
        if name in _read(file).binders:  # else its row says
            yield file, name


def _engines(solver: Solver) -> Iterator[str]:
    """What can run a solver. Only the network decides which of the ladder's two engines does."""
    backend, on_sets = solver.backend, False
    if issubclass(backend, Ladder):
        strategy = csp_strategy.parse(solver.name)
        on_sets = strategy.sets or strategy.matching
        if on_sets or solver.described:
            yield backend.engine.replace(".csp.", ".general.")
    if backend.engine and not on_sets:
        yield backend.engine
    if issubclass(backend, DepthFirst):
        yield DepthFirst.engine
    if translation := getattr(backend, "translation", None):
        yield f"backends.translations.{translation}:model"


def _closure(names: list[_Name]) -> list[_Name]:
    """Add every name that these use, directly or not."""
    known = set(names)
    for file, name in names:  # the list grows as it is read
        names.extend(used for used in _uses(file, name) if used not in known)
        known.update(_uses(file, name))
    return names


@cache
def _uses(file: str, name: str) -> list[_Name]:
    binders = _read(file).binders
    statement = binders[name]
    if isinstance(statement, ast.Try):  # an import that a file running alone does without
        statement = statement.body[0]
    if isinstance(statement, ast.ImportFrom) and statement.level and statement.module:
        folder = file.rsplit("/", statement.level)[0]
        other = f"{folder}/{statement.module.replace('.', '/')}.py"
        original = next(
            alias.name for alias in statement.names if name == (alias.asname or alias.name)
        )
        follow = not other.startswith(_NOT_FOLLOWED) and original in _read(other).binders
        return [(other, original)] if follow else []
    used = dict.fromkeys(node.id for node in ast.walk(statement) if type(node) is ast.Name)
    return [(file, other) for other in used if other in binders]


@cache
def _read(file: str) -> _File:
    folder, _, inside = file.partition("/")
    path = Path(HOME, file) if folder in FOLDERS else Path(PACKAGE, inside)
    _dates[path] = _date(path)
    text = path.read_text(encoding="utf-8") if path.is_file() else ""  # an import may name a folder
    statements = ast.parse(text).body
    binders = {name: statement for statement in statements for name in _bound(statement)}
    return _File(text.split("\n"), statements, binders)


def _date(path: Path) -> int | None:
    return path.stat().st_mtime_ns if path.is_file() else None


def _bound(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return [statement.name]
        case ast.Import() | ast.ImportFrom():
            return [alias.asname or alias.name.partition(".")[0] for alias in statement.names]
        case ast.If():  # the demonstration at the end of a file
            return []
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def _excerpt(file: _File, needed: set[ast.stmt]) -> str:
    """The docstring and these statements, each with the comments and blank lines above it."""
    lines: list[str] = []
    start = 0
    for statement in file.statements:
        if statement in needed or (start == 0 and isinstance(statement, ast.Expr)):
            lines += file.lines[start : statement.end_lineno]
        start = statement.end_lineno or start
    return "\n".join(lines).strip()
