"""Floats agree to within rounding, and everything else only when equal."""

from decimal import Decimal

import pytest

from cpcompare.core.tolerance import from_float, same
from tests.support.cli import run

BALANCE = """
AMOUNTS = [0.7, 0.1, -0.8]
def check(s): return sorted(s) == [0, 1, 2]
def objective(s): return AMOUNTS[s[0]] + AMOUNTS[s[1]] + AMOUNTS[s[2]]
def published(): return 0, "algebra"
SOLVERS = dict(a=lambda: [(0, 1, 2)], b=lambda: [(2, 0, 1)], c=lambda: [(0, 1, 2), (2, 0, 1)])
"""


@pytest.mark.parametrize(
    ("first", "second", "equal"),
    [
        (from_float(0.7 + 0.1 - 0.8), 0, True),
        (from_float(1.000000000004999), from_float(1.000000000005001), True),
        (from_float(1e17), from_float(1e17 + 16), True),
        (from_float(1e-10), from_float(2e-10), False),
        (from_float(1e9 + 0.25), from_float(1e9 + 0.5), False),
        (from_float(1e14), from_float(1e14 + 1), False),
        (from_float(float("inf")), from_float(0.5), False),
        (10**17, 10**17 + 1, False),
        (Decimal("1e-15"), Decimal("2e-15"), False),
    ],
)
def test_the_tolerance(first, second, equal):
    assert same(first, second) is equal


def test_sums_in_another_order_agree_in_a_comparison_and_in_check(tmp_path):
    problem, student = tmp_path / "balance.py", tmp_path / "student.py"
    problem.write_text(BALANCE)
    student.write_text("def solve():\n  return [2, 0, 1]")
    ran = run("--repeat 1 --format json --problem", problem)
    assert ran.rows["a"]["objective"] != ran.rows["b"]["objective"]
    assert (ran.code, "rounding" in ran.json["comparisons"][0]["summary"]) == (0, True)
    assert run("check", student, "--problem", problem).code == 0


def test_a_small_true_difference_disagrees(tmp_path):
    (tmp_path / "p.py").write_text(
        "def check(s): pass\ndef objective(s): return 0.5 + s[0] * 1e-10\n"
        "SOLVERS = dict(a=lambda: [(1,)], b=lambda: [(2,)])"
    )
    rows = run("--repeat 1 --format json --problem", tmp_path / "p.py").rows
    assert [row["status"] for row in rows.values()] == ["ok", "wrong"]


@pytest.mark.parametrize(("other", "code"), [("[0.3] * 39 + [0.9]", 3), ("[0.3] * 38 + [0.09]", 0)])
def test_tiny_probabilities_agree_only_if_they_are_close_for_their_size(tmp_path, other, code):
    (tmp_path / "p.py").write_text(
        "from math import prod\ndef check(s): pass\ndef objective(s): return prod(s)\n"
        f"SOLVERS = dict(a=lambda: [[0.3] * 40], b=lambda: [{other}])"
    )
    assert run("--repeat 1 --problem", tmp_path / "p.py").code == code
