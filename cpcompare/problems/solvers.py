"""Which solvers a problem has. They are found by reading source, so no library is imported."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import cpcompare
from cpcompare.core.errors import InputError, unknown
from cpcompare.core.problem import Mode, Problem


class Kind(StrEnum):
    SEARCH = "search"  # a function that returns a stream of solutions
    COUNTER = "counter"  # a function that returns only their number
    LOCAL = "local"  # a seeded search, which may give up
    TREE = "tree"  # a Tree, for the template
    LADDER = "ladder"  # a network, for the engine in handwritten/csp
    CPSAT = "cpsat"
    CONSTRAINT = "python-constraint"
    USER = "user"  # a user's function: what it returns shows which of these it is


@dataclass(frozen=True)
class Solver:
    name: str
    kind: Kind
    module: str  # empty for the user's problem file
    attribute: str
    modes: tuple[Mode, ...]
    summary: str
    seeded: bool = False  # it takes a seed, and finding nothing proves nothing
    made_from: tuple[Any, ...] = ()  # if given, the attribute makes the function from these

    def load(self, problem: Problem) -> Any:
        """Import the function or class."""
        if not self.module:
            from cpcompare.problems.user_file import user_attribute

            return user_attribute(problem.reference, self.attribute)
        found = getattr(import_module(self.module), self.attribute)
        return found(problem, *self.made_from) if self.made_from else found


# The template's solvers: the function in handwritten/template.py, and what it does.
TREE_SEARCHES = {
    "template": ("depth_first", "The generic search, depth first."),
    "bfs": ("breadth_first", "The generic search, breadth first."),
    "best-first": ("best_first", "The generic search, least bound first."),
}
_LIBRARIES = (Kind.CPSAT, Kind.CONSTRAINT)
_LISTING = (Mode.COUNT, Mode.FIRST)


def available(problem: Problem) -> list[Solver]:
    """Every solver with a name of its own, the ladder's usual progression included."""
    found = _found(problem)
    ladder = _ladder(problem, _strategies().LADDER) if _network(problem) else []
    by_hand = [one for one in found if one.kind not in (*_LIBRARIES, Kind.LADDER)]
    return by_hand + ladder + [one for one in found if one.kind in _LIBRARIES]


def choose(problem: Problem, names: str | Iterable[str] | None, mode: Mode) -> list[Solver]:
    """The solvers named, or the default ones. One named outright may not suit the mode."""
    if names is None:
        wanted = [one for one in available(problem) if one.name in problem.default_solvers]
        chosen = [one for one in wanted if mode in one.modes]
    else:
        words = names.split(",") if isinstance(names, str) else list(map(str, names))
        chosen = [one for word in words if word.strip() for one in _named(problem, word, mode)]
    if not chosen:
        raise InputError(f"no solver was chosen that can run {problem.name} in mode {mode}")
    if not any(mode in one.modes for one in chosen):
        raise InputError(unsuited(chosen[0], mode))
    return list({one.name: one for one in chosen}.values())


def unsuited(solver: Solver, mode: Mode) -> str:
    return f"{solver.name} runs in mode {' or '.join(solver.modes)}, not {mode}"


def _named(problem: Problem, word: str, mode: Mode) -> list[Solver]:
    name = word.strip().lower().replace("_", "-")
    found = available(problem)
    if same := [one for one in found if one.name.lower() == name]:
        return [one for one in same if mode in one.modes] or same[:1]
    if name == "all":
        return [one for one in found if mode in one.modes]
    if name == "ladder":
        textbook = [one for one in found if one.name in _LIBRARIES]
        rungs = _ladder(problem, _strategies().LADDER)
        if mode not in _LISTING:
            raise InputError(f"the ladder runs in mode count or first, not {mode}")
        return [one for one in rungs + textbook if mode in one.modes]
    if any(f"-{part}-" in f"-{name}-" for part in _strategies().WORDS):
        return _ladder(problem, [name])
    raise unknown(f"{problem.name} solver", word, dict.fromkeys(one.name for one in found))


def _strategies() -> Any:
    return import_module("cpcompare.handwritten.csp.strategy")


def _network(problem: Problem) -> Solver | None:
    return next((one for one in _found(problem) if one.kind is Kind.LADDER), None)


def _ladder(problem: Problem, names: Iterable[str]) -> list[Solver]:
    network = _network(problem)
    if network is None:
        raise InputError(f"the ladder needs pairwise constraints, and {problem.name} gives none")
    rungs = []
    for name in names:
        try:
            _strategies().parse(name)
        except ValueError as error:
            raise InputError(str(error)) from None
        local = name == "min-conflicts"
        modes = (Mode.FIRST,) if local else _LISTING
        summary = "A rung of the textbook ladder."
        rungs.append(
            Solver(name, Kind.LADDER, network.module, network.attribute, modes, summary, local)
        )
    return rungs


def _found(problem: Problem) -> list[Solver]:
    if problem.path is not None:
        from cpcompare.problems.user_file import user_solvers

        return user_solvers(problem.path, problem.modes)
    return _builtin(problem.stem, problem.modes)


def tree_solvers(module: str, attribute: str, modes: tuple[Mode, ...]) -> Iterator[Solver]:
    """The solvers that one Tree gives."""
    for name, (_, summary) in TREE_SEARCHES.items():
        if name != "best-first":
            yield Solver(name, Kind.TREE, module, attribute, modes, summary)
        elif Mode.BEST in modes:
            yield Solver(name, Kind.TREE, module, attribute, (Mode.BEST,), summary)


@cache
def _builtin(stem: str, modes: tuple[Mode, ...]) -> list[Solver]:
    found: list[Solver] = []
    for module, node in _definitions(f"handwritten/{stem}.py", f"handwritten/{stem}_*.py"):
        if isinstance(node, ast.FunctionDef):
            found.append(_function(module, node, modes))
        elif any(ast.unparse(base) == "Tree" for base in node.bases):
            found.extend(tree_solvers(module, node.name, modes))
    for module, node in _definitions(f"handwritten/compiled/{stem}.py"):
        if isinstance(node, ast.FunctionDef) and node.name == "compiled":
            found.append(_function(module, node, modes))
    for kind in _LIBRARIES:
        for module, node in _definitions(f"models/{kind.replace('-', '_')}/{stem}.py"):
            if name := {"model": f"{kind}", "tuned": f"{kind}-tuned"}.get(node.name):
                found.append(Solver(name, kind, module, node.name, modes, _summary(node)))
    return found


def _function(module: str, node: ast.FunctionDef, modes: tuple[Mode, ...]) -> Solver:
    kind = Kind.SEARCH
    if node.name == "network":
        kind = Kind.LADDER
    elif node.returns and ast.unparse(node.returns) == "int":
        kind, modes = Kind.COUNTER, (Mode.COUNT,)
    elif any(argument.arg == "seed" for argument in node.args.args):
        kind, modes = Kind.LOCAL, (Mode.FIRST,)
    elif node.name.endswith("_first"):
        modes = (Mode.FIRST,)
    name = node.name.removesuffix("_first").replace("_", "-")
    return Solver(name, kind, module, node.name, modes, _summary(node), kind is Kind.LOCAL)


def _definitions(*patterns: str) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    """The public functions and classes in the files that match, each with its module's name."""
    root = Path(cpcompare.__path__[-1])
    for pattern in patterns:
        for path in sorted(root.glob(pattern)):
            module = ".".join(("cpcompare", *path.relative_to(root).with_suffix("").parts))
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_":
                    yield module, node


def _summary(node: ast.FunctionDef | ast.ClassDef) -> str:
    return (ast.get_docstring(node) or "").partition("\n")[0]
