"""What differs between versions of Python, and between the ways in which it is installed."""

import os
import re
import sys
import sysconfig

import pytest

import cpcompare
from cpcompare.core import errors
from tests.support.cli import ROOT

LAZY = """
from typing import TYPE_CHECKING
if TYPE_CHECKING:
    from shapes import Board

def check(solution: Board, n: int): return None

class Known:
    board: Board
    def count(self, n: Board, counts=(1, 1, 0, 0, 2, 10, 4)): return counts[n]

def solve(n: Board.Size) -> list[Board]:
    return Known().count(n)

PARAMETERS, SOLVERS = {"n": 4}, [solve]
"""
lazy = pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from 3.14")


@lazy
def test_a_file_may_name_types_that_it_never_imports(tmp_path):
    (path := tmp_path / "mine.py").write_text(LAZY)
    assert cpcompare.check(f"{path}:solve", "queens", n=range(4, 7)).verdict == "agree"
    [result] = cpcompare.compare(str(path), repeat=1).comparisons[0].results
    assert (result.status, result.count) == ("ok", 2)


@lazy
def test_so_may_a_notebooks_function():
    exec(LAZY, cell := {"__name__": "__main__"})
    assert cpcompare.check(cell["solve"], "queens", n=range(4, 7)).verdict == "agree"


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_standard_library_behind_a_link_is_not_the_users(tmp_path, monkeypatch):
    (link := tmp_path / "opt").symlink_to(sysconfig.get_path("stdlib"))
    monkeypatch.setattr(sysconfig, "get_path", lambda _: str(link))
    monkeypatch.setattr(errors, "_library_folders", errors._library_folders.__wrapped__)
    assert not errors.is_users(re.__file__)
    assert not errors.is_users(str(link / "random.py"))
    assert errors.is_users(str(tmp_path / "random.py"))


def test_a_file_at_the_top_of_an_environment_is_the_users(monkeypatch):
    monkeypatch.setattr(errors.site, "getsitepackages", lambda: [sys.prefix])  # as on Windows
    monkeypatch.setattr(errors, "_library_folders", errors._library_folders.__wrapped__)
    assert errors.is_users(os.path.join(sys.prefix, "mine.py"))


def test_the_readmes_commands_are_the_same_plain_lines_in_both_shells():
    """Plain words mean the same to sh, cmd and PowerShell 5.1, and none names a script."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    posix, windows = (re.findall(rf"```{s}\n(.+?)```", readme, re.S) for s in ("sh", "powershell"))
    assert len(posix) == 2
    assert windows == [
        block.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\") for block in posix
    ]
    for line in "".join(windows).splitlines():
        assert re.fullmatch(r'(py|\.venv\\Scripts\\python)( [\w.-]+| "[\w.\[\]]+")+', line)
