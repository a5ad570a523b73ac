"""Libraries that a system may lack, and stand-ins that fail as they do."""

import os
from functools import cache

import pytest

from cpcompare.core.libraries import LIBRARIES, library_fault, why_unusable

unusable = cache(why_unusable)
ROWS = {"cpsat": "ortools", "python-constraint": "constraint", "compiled": "numba"}


def require(*packages):
    """Skip the test, or the whole file, unless these libraries can be used."""
    for why in filter(None, map(unusable, filter(None, packages))):
        pytest.skip(why, allow_module_level=True)


def require_rows(names=ROWS):
    """Skip the test unless the rows of these names can run."""
    require(*(ROWS[row] for row in ROWS for name in names if row in name))


def lacked_by(error):
    """Why a library cannot be used, if that is all that an exception says."""
    why = str(error) if isinstance(error, NotImplementedError) else library_fault(error)
    return why if why and why in map(unusable, LIBRARIES) else None


def usable(solver):
    return not (solver.backend.package and unusable(solver.backend.package))


def replace_library(package, code, folder, monkeypatch):
    """Make importing a library run `code`, in every process that starts from now on."""
    (home := folder / "libraries" / package).mkdir(parents=True)
    (home / "__init__.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(home.parent), prepend=os.pathsep)


def remove_library(package, folder, monkeypatch):
    """Hide a library from every process that starts from now on."""
    (home := folder / "libraries").mkdir(exist_ok=True)
    (home / "sitecustomize.py").write_text(f"import sys\nsys.modules[{package!r}] = None")
    monkeypatch.setenv("PYTHONPATH", str(home), prepend=os.pathsep)
