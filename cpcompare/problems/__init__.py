"""The problems. Each public module here defines `PROBLEM`; nothing else registers it."""

import pkgutil
from importlib import import_module

from cpcompare.errors import unknown
from cpcompare.problem import Problem


def builtin() -> list[Problem]:
    """Every problem that comes with the program."""
    return [_import(stem) for stem in _stems()]


def load(name: str) -> Problem:
    """Find a problem by its name, or read a user's own problem file."""
    if name.lower().endswith(".py"):
        from cpcompare.user_problem import read_problem

        return read_problem(name)
    wanted = name.strip().lower().replace("_", "-")
    if (stem := wanted.replace("-", "_")) in _stems():
        return _import(stem)
    problems = builtin()
    for problem in problems:
        if wanted in problem.aliases:
            return problem
    raise unknown("problem", name, (problem.name for problem in problems))


def _stems() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


def _import(stem: str) -> Problem:
    problem: Problem = import_module(f"{__name__}.{stem}").PROBLEM
    return problem
