"""`--exec` adds a program to a comparison."""

import shlex
import sys

import pytest

from tests.support.cli import run

QUEENS = """
from itertools import permutations
n = int(input())
boards = [
    p for p in permutations(range(n))
    if len({r + c for r, c in enumerate(p)}) == len({r - c for r, c in enumerate(p)}) == n
]
"""
LISTS = "for board in boards: print(*board)\n"
COUNTS = "print('Total:', len(boards))\n"


@pytest.fixture
def compared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def compare(code, options="--n 6"):
        (tmp_path / "mine.py").write_text(QUEENS + code)
        command = shlex.join([sys.executable, "-S", "mine.py"])
        line = f"--problem queens --solvers stack --repeat 1 --format json {options} --exec"
        return run(line, command)

    return compare


def test_printed_solutions_are_checked_and_hashed_like_any(compared):
    stack, program = compared(LISTS).rows.values()
    assert (program["count"], program["digest"]) == (4, stack["digest"])
    assert program["peak_memory_mb"] is None


def test_a_wrong_count_disagrees(compared):
    ran = compared("print('Total:', len(boards) + (n == 7))", "--n 6..7")
    statuses = [case["results"][1]["status"] for case in ran.json["comparisons"]]
    assert (ran.code, statuses) == (1, ["ok", "wrong"])


def test_a_baseline_says_that_it_runs_the_program_again(compared):
    assert compared(COUNTS, "--n 6 --output run.json").code == 0
    ran = run("--baseline run.json")
    assert ("mine.py, which run.json names" in ran.err, "in 2 rows" in ran.out) == (True, True)


def test_a_program_whose_answer_cannot_be_read_is_refused_and_not_accused(compared):
    ran = compared("print('hello')")
    assert (ran.code, "cannot be compared" in ran.err) == (2, True)


@pytest.mark.parametrize(("shown", "code"), [("*order", 0), ("*order[:-1], order[0]", 1)])
def test_numbers_with_spaces_are_a_solution_of_a_problem_file(shown, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start = "from itertools import permutations\n"
    (tmp_path / "orders.py").write_text(
        f"{start}PARAMETERS = {{'n': 3}}\n"
        "def check(solution, n): return sorted(solution) == list(range(n))\n"
        "SOLVERS = {'all': lambda n: permutations(range(n))}\n"
    )
    (tmp_path / "mine.py").write_text(
        f"{start}for order in permutations(range(int(input()))): print({shown})\n"
    )
    command = shlex.join([sys.executable, "-S", "mine.py"])
    assert run("--problem orders.py --repeat 1 --exec", command).code == code
