"""`cpcompare.check` and `assert_solves`, on functions that have no file to import."""

import threading
from functools import partial
from itertools import permutations

import pytest

import cpcompare
from cpcompare.testing import assert_solves

CELL = """
from functools import cache

@cache
def walks(n):
    return (1, 3)[n] if n < 2 else 2 * walks(n - 1) + walks(n - 2)
"""


def sieve(n, slopes):
    boards = permutations(range(n))
    return [
        p for p in boards if all(len({c + k * r for r, c in enumerate(p)}) == n for k in slopes)
    ]


def test_a_lambda_that_uses_this_module_passes():
    report = assert_solves(lambda n: sieve(n, (1, -1)), "queens", n=range(1, 7))
    assert report.to_dict()["submissions"][0]["sizes_passed"] == [1, 2, 3, 4, 5, 6]


def test_the_failure_message_is_the_diagnosis():
    with pytest.raises(AssertionError, match=r"(?s)invalid at n=2.*on a falling diagonal"):
        assert_solves(partial(sieve, slopes=(1,)), "queens", n=range(1, 6))


def test_a_closure_that_keeps_its_results_is_stateful_and_leaves_ours_alone():
    found = []

    def solve(n):
        found.extend(sieve(n, (1, -1)))
        return found

    report = cpcompare.check(solve, "queens", n="1..5")
    assert not report
    assert ([(finding.kind, finding.instance) for finding in report.findings], found) == (
        [("stateful", {"n": 1})],
        [],
    )


def test_a_cached_function_from_a_notebook_cell_passes_and_shows_as_html():
    cell = {"__name__": "__main__"}
    exec(CELL, cell)
    report = cpcompare.check(cell["walks"], "gridwalk")
    assert report.verdict == "agree"
    assert "Only counts could be checked" in report._repr_html_()


def test_unfinished_sizes_warn_and_fail_only_if_strict():
    def solve(n):
        while n == 7:
            pass
        return len(sieve(n, (1, -1)))

    with pytest.warns(UserWarning, match="Not judged on n=7"):
        assert_solves(solve, "queens", n=(5, 7), timeout=0.3)
    with pytest.raises(AssertionError, match="Not judged on n=7"):
        assert_solves(solve, "queens", n=(5, 7), timeout=0.3, strict=True)


def test_a_seed_chooses_the_random_instances():
    def greedy(distances):
        return list(range(len(distances)))

    found = [cpcompare.check(greedy, "tsp", seed=seed).findings[0] for seed in (1, 1, 2)]
    assert found[0] == found[1] != found[2]
    assert len(found[0].instance["distances"]) == 4  # any tour of three cities is the best


@pytest.mark.parametrize(
    ("solver", "cause"),
    [
        (42, "not int"),
        (lambda row, board: 0, r"\(row, board\) cannot be given just n"),
        (partial(lambda n, lock: 0, lock=threading.Lock()), "cannot be sent"),
    ],
)
def test_what_cannot_be_tested_is_refused(solver, cause):
    with pytest.raises(cpcompare.InputError, match=cause):
        cpcompare.check(solver, "queens")


def test_a_class_is_checked_by_the_method_that_lists_solutions():
    class Solution:
        def solveNQueens(self, n):
            return [p for p in permutations(range(n)) if self.apart(p, 1) and self.apart(p, -1)]

        def apart(self, columns, slope):
            return len({c + slope * r for r, c in enumerate(columns)}) == len(columns)

        def total(self, n):
            return len(self.solveNQueens(n))

    report = cpcompare.check(Solution, "queens", n=range(1, 7))
    assert report.verdict == "agree"
    assert "Solution.solveNQueens(n)" in str(report)
