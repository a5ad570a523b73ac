"""Users' code that starts processes, and programs that we start for them."""

import importlib
import os
import sys

import psutil
import pytest

import cpcompare
from cpcompare.checking.submission.command import batch_line, command_of
from cpcompare.core.errors import InputError
from cpcompare.workers.process import ProcessTree
from tests.support.cli import run

POOLED = """
import multiprocessing
from itertools import permutations

def remember(size):
    global SIZE
    SIZE = size

def share(first):
    boards = (p for p in permutations(range(SIZE)) if p[0] == first)
    return sum(all(len({c + k * r for r, c in enumerate(p)}) == SIZE for k in (1, -1)) for p in boards)

def solve(n):
    with multiprocessing.get_context(METHOD).Pool(1, remember, [n]) as pool:
        return sum(pool.map(share, range(n)))
"""  # noqa: E501
SCRIPT = """
import multiprocessing
N = 8

def answer(_):
    return [1, 1, 0, 0, 2, 10, 4, 40, 92][N]

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    with multiprocessing.Pool(1) as pool:
        print(pool.map(answer, [0])[0], "solutions")
"""
windows = pytest.mark.skipif(os.name != "nt", reason="needs cmd")


@pytest.fixture(autouse=True)
def _unhurried_trials(monkeypatch):
    """On a busy machine, starting a process can outlast a trial."""
    monkeypatch.setattr("cpcompare.checking.runner.BRIEF_SECONDS", 10)


@pytest.mark.parametrize("method", ["spawn", "forkserver"][: 1 if os.name == "nt" else 2])
def test_a_function_may_use_a_pool_and_its_demonstration_stays_out(method, tmp_path):
    code = POOLED.replace("METHOD", repr(method)) + "print(solve(int(input())))"
    (path := tmp_path / "1 my queens.py").write_text(code)
    report = cpcompare.check(f"{path}:solve", "queens", n=5)
    assert report.verdict == "agree", report


def test_a_scripts_children_get_the_size_that_is_being_tried(tmp_path):
    (path := tmp_path / "mine.py").write_text(SCRIPT)
    report = cpcompare.check(path, "queens", n=5)
    assert report.verdict == "agree", report


def test_a_function_that_is_sent_as_a_copy_may_use_a_pool(tmp_path, monkeypatch):
    (tmp_path / "pooled.py").write_text(POOLED.replace("METHOD", "'spawn'"))
    monkeypatch.syspath_prepend(tmp_path)
    report = cpcompare.check(importlib.import_module("pooled").solve, "queens", n=5)
    assert report.verdict == "agree", report


def test_a_problem_files_solver_may_use_a_pool(tmp_path):
    rest = "PARAMETERS, SOLVERS = {'n': 5}, [solve]\ndef check(solution, n): return None"
    (path := tmp_path / "mine.py").write_text(POOLED.replace("METHOD", "'spawn'") + rest)
    [result] = cpcompare.compare(str(path), repeat=1).comparisons[0].results
    assert (result.status, result.count) == ("ok", 10)


def test_a_program_may_print_a_queen_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    code = "print('\\u265b', [1, 1, 0, 0, 2, 10, 4][int(input())], 'solutions')"
    (path := tmp_path / "mine.py").write_text(code)
    ran = run("check --problem queens --n 4..5 --exec", f'"{sys.executable}" -S "{path}"')
    assert ran.code == 0, ran.out


def test_the_program_that_starts_is_the_one_on_the_path(monkeypatch):
    folder, name = os.path.split(sys.executable)
    monkeypatch.setenv("PATH", folder)
    program, argument = command_of(f"{name} 'a b'")
    assert (os.path.normcase(program), argument) == (os.path.normcase(sys.executable), "a b")


def test_a_program_may_end_before_it_is_first_looked_at(monkeypatch):
    def gone(pid):
        raise psutil.NoSuchProcess(pid)

    monkeypatch.setattr(psutil, "Process", gone)
    tree = ProcessTree([sys.executable, "-S", "-c", "pass"])
    assert (tree.process.wait(), tree.memory_mb()) == (0, 0)
    tree.kill()


def test_a_batch_files_words_are_quoted_or_refused():
    line = batch_line([r"C:\R&D\run.bat", "-v", "a&b", ""])
    assert line.endswith(r' /s /c ""C:\R&D\run.bat" -v "a&b" """')
    for word in ("%PATH%", 'a"&b', "a\nb"):
        with pytest.raises(InputError, match="a batch file cannot be given"):
            batch_line(["run.bat", word])


@windows
def test_a_batch_file_runs_by_its_bare_name_and_its_words_stay_text(tmp_path, monkeypatch):
    (folder := tmp_path / "my work").mkdir()
    monkeypatch.chdir(folder)
    (folder / "run.bat").write_text(f'@"{sys.executable}" -S mine.py %*\n')
    (folder / "mine.py").write_text(
        "import sys\nassert sys.argv[1:] == ['a&echo>made', 'b c'], sys.argv\n"
        "print([1, 1, 0, 0, 2, 10, 4][int(input())])"
    )
    ran = run("check --problem queens --n 4..5 --exec", "run a&echo>made 'b c'")
    assert (ran.code, (folder / "made").exists()) == (0, False), ran.out
