"""Short runs share a message to their worker, and lose no check and no limit by it."""

import pytest

from tests.support.cli import run

PROBLEM = """
import os, time
PARAMETERS = dict(k=0)
calls = []

def check(solution, k):
    return None if solution in ((k, 0), (k, 1)) else "it is not k"

def right(k):
    return [(k, 0), (k, 1)]

def mine(k, visit=None):
    calls.append(k)
    if k == 70:
        {fault}
    return right(k)

SOLVERS = [right, mine]
"""


def ran_with(tmp_path, fault, line=""):
    (tmp_path / "p.py").write_text(PROBLEM.format(fault=fault))
    limit = "" if "timeout" in line else "--timeout 0.4"
    return run(f"--k 1..120 {limit} --memory 150 {line} --format json --problem", tmp_path / "p.py")


@pytest.mark.parametrize(
    ("fault", "line", "status", "words"),
    [
        ("time.sleep(60)", "", "timeout", "0.4 s"),
        ("10**10**8", "--mode first", "timeout", "0.4 s"),
        ("b'x' * 200 * 2**20", "--timeout=9", "memory", "150 MB"),
        ("os._exit(3)", "", "error", "exit code 3"),
        ("1 / 0", "", "error", "ZeroDivisionError"),
        ("return [(k, 0), (k, 2)]", "", "wrong", "it is not k"),
        ("return [(k, 0), (k, 0)]", "", "wrong", "twice"),
        ("return [(k, 0)]", "", "wrong", "counted 1"),
        ("return right(k)[: 3 - calls.count(k)]", "", "wrong", "keeps state"),
        ("return right(k) * (calls.count(k) == 1)", "--mode first", "wrong", "keeps state"),
    ],
)
def test_one_bad_instance_among_many_is_found_and_spoils_no_other(
    tmp_path, fault, line, status, words
):
    ran = ran_with(tmp_path, fault, line)
    rows = [case["results"][1] for case in ran.json["comparisons"]]
    bad = rows.pop(69)
    assert (bad["status"], words in bad["note"]) == (status, True)
    assert [row["status"] for row in rows] == ["ok"] * 119
    assert max(row["peak_memory_mb"] for row in rows) < 100
    if words == "counted 1":
        assert bad["witness"]["solution"] == [70, 1]


def test_a_solver_that_never_returns_keeps_its_nodes(tmp_path):
    ran = ran_with(tmp_path, "[visit() for _ in range(9) if visit], time.sleep(60)")
    row = ran.json["comparisons"][69]["results"][1]
    assert (row["status"], row["nodes"], row["lower_bounds"]) == ("timeout", 9, True)


def test_the_limit_is_for_each_pass_and_not_for_the_batch(tmp_path):
    ran = ran_with(tmp_path, "time.sleep(0.03)", "--repeat 20")
    assert len(ran.json["comparisons"][69]["results"][1]["samples"]) == 20


@pytest.mark.parametrize(
    "problem", ["sat --n 9 --mode count", "sat --n 9 --mode first", "knapsack --n 7"]
)
def test_a_batch_finds_what_each_instance_alone_does(problem):
    def facts(seeds):
        ran = run(f"--problem {problem} --solvers stack,template --format json --seed {seeds}")
        keys = ("status", "count", "objective", "solution", "digest", "nodes", "proven")
        return [
            [row[key] for key in keys]
            for case in ran.json["comparisons"]
            for row in case["results"]
        ]

    assert facts("1..120")[-10:] == facts("116..120")
