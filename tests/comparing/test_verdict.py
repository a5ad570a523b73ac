"""Each kind of faulty solver is caught, and disturbs no other row."""

from dataclasses import replace

import pytest

import cpcompare
from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.verdict import judge
from cpcompare.core import digest
from cpcompare.core.status import Status, Verdict
from cpcompare.core.values import Instance, Mode, Published
from cpcompare.problems import load
from tests.support.cli import ROOT, run

FAULTY = ROOT / "tests" / "fixtures" / "faulty_counting.py"
FAULTY_BEST = ROOT / "tests" / "fixtures" / "faulty_optimising.py"


@pytest.fixture(scope="module")
def counted():
    return run("--format json --n 4 --timeout 1.5 --memory 200 --repeat 2 --problem", FAULTY)


def test_a_faulty_solver_makes_the_run_disagree(counted):
    assert (counted.code, counted.json["verdict"], counted.err) == (1, "disagree", "")


@pytest.mark.parametrize("solver", ["right", "backwards", "as-lists", "prints", "right-count"])
def test_right_solvers_are_not_disturbed(counted, solver):
    assert (counted.rows[solver]["status"], counted.rows[solver]["count"]) == ("ok", 16)


def test_the_digest_ignores_order_and_container(counted):
    assert len({counted.rows[name]["digest"] for name in ("right", "backwards", "as-lists")}) == 1


@pytest.mark.parametrize(
    ("solver", "kind", "solution"),
    [
        ("emptied", "invalid", []),
        ("one-invalid", "invalid", [2, 0, 0, 0]),
        ("one-repeated", "repeated", [0, 0, 0, 0]),
        ("one-missing", "missing", [1, 1, 1, 1]),
    ],
)
def test_a_wrong_set_is_shown_by_one_solution(counted, solver, kind, solution):
    row = counted.rows[solver]
    assert (row["status"], row["witness"]["kind"]) == ("wrong", kind)
    assert row["witness"]["solution"] == solution


@pytest.mark.parametrize(
    ("solver", "status", "note"),
    [
        ("wrong-count", "wrong", "counted 17, but"),
        ("stateful", "wrong", "keeps state"),
        ("raises", "error", "ZeroDivisionError: division by zero (faulty_counting.py, line"),
        ("exits", "error", "SystemExit"),
        ("crashes", "error", "the interpreter ended with"),
        ("reads-input", "error", "EOFError"),
        ("returns-none", "error", "it returned None"),
        ("hangs", "timeout", "not finished in 1.5 s"),
        ("eats-memory", "memory", "more than 200 MB"),
        ("recurses", "memory", "recursion"),
    ],
)
def test_each_failure_gets_its_status_and_cause(counted, solver, status, note):
    assert counted.rows[solver]["status"] == status
    assert note in counted.rows[solver]["note"]


def test_a_partial_count_is_never_shown(counted):
    assert counted.rows["hangs"]["count"] is None


def test_the_table_names_who_differs_and_shows_the_solution():
    ran = run("--n 3 --solvers right,one-missing --problem", FAULTY)
    assert "one-missing counted 7, but right counted 8." in ran.out
    assert "This solution is missing: (1, 1, 1)" in ran.out
    assert "DISAGREE: one-missing failed." in ran.out


def test_a_solution_that_the_published_value_rules_out_is_extra():
    ran = run("--format json --n 2 --solvers right,one-extra --problem", FAULTY)
    assert ran.rows["one-extra"]["witness"]["kind"] == "extra"
    assert ran.rows["one-extra"]["witness"]["solution"] == [-1, -1]


def test_in_first_mode_a_solution_refutes_whoever_found_none():
    ran = run("--format json --mode first --solvers right,nothing,one-invalid --problem", FAULTY)
    assert [row["status"] for row in ran.rows.values()] == ["ok", "wrong", "wrong"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--solvers right", 3),
        ("--solvers right --n 2", 0),
        ("--solvers right --mode first", 0),
        ("--solvers right,backwards,hangs --timeout 0.3", 0),
        ("--solvers right,backwards,hangs --timeout 0.3 --strict", 3),
    ],
)
def test_agreement_needs_a_second_opinion(options, code):
    assert run(f"{options} --problem", FAULTY).code == code


def test_an_unproven_solution_exposes_a_false_proof():
    rows = run("--format json --timeout 0.5 --problem", FAULTY_BEST).rows
    assert [rows["slow"][key] for key in ("status", "objective", "proven")] == ["timeout", 1, False]
    assert (rows["hasty"]["status"], rows["hasty"]["witness"]["solution"]) == ("wrong", [1])
    assert "worse" in rows["wanders"]["note"]
    assert "invalid" in rows["cheats"]["note"]


def judged(*results, published=None, mode=Mode.COUNT):
    comparison = judge(Comparison("p", {}, mode, Verdict.INCONCLUSIVE, published, results))
    return comparison.verdict, [row.solver for row in comparison.results if row.status == "wrong"]


def counting(name, count, digest=None):
    return Result(name, Status.OK, count, digest=digest, distinct=digest and True)


def test_checked_solutions_outweigh_a_majority():
    results = counting("a", 5, "x"), counting("b", 5, "x"), counting("c", 6, "y")
    assert judged(*results) == ("disagree", ["a", "b"])


def test_equal_counts_of_different_sets_disagree():
    results = counting("a", 5, "y"), counting("b", 5, "x"), counting("c", 5, "x")
    assert judged(*results) == ("disagree", ["a"])


def test_solvers_that_agree_with_each_other_can_still_miss_the_published_value():
    results = counting("a", 5, "x"), counting("b", 5, "x")
    assert judged(*results, published=Published(6, "a table")) == ("disagree", ["a", "b"])
    best = Result("a", Status.OK, objective=7, solution=(7,), proven=True)
    for optimum, verdict in ((6, "disagree"), (7, "agree"), (8, "disagree")):
        assert judged(best, published=Published(optimum, "a table"), mode=Mode.BEST)[0] == verdict


def test_a_repeat_beyond_memory_is_not_called_distinct(monkeypatch):
    monkeypatch.setattr(digest, "REMEMBERED", 2)
    anything = replace(load("gridwalk"), check=lambda *_: None)

    def summed(*values):
        total = digest.SolutionDigest(anything, Instance("", {}, {}))
        for value in values:
            total.add((value,))
        return total

    assert summed(1, 2, 3, 4, 5).distinct
    assert not summed(1, 2, 4, 3, 4).distinct
    assert summed(-1).text != summed(-2).text


def test_the_python_api_does_the_same_job():
    report = cpcompare.compare("queens", n=range(4, 6), solvers=["stack", "bitmask"])
    assert report.verdict == "agree"
    assert [case["results"][1]["count"] for case in report.to_dict()["comparisons"]] == [2, 10]
    assert "bitmask" in str(report)
    assert "<table>" in report._repr_html_()
    with pytest.raises(cpcompare.InputError, match="--n"):
        cpcompare.compare("queens", n=2.5)
    with pytest.raises(cpcompare.InputError, match="--solvers"):
        cpcompare.compare("queens", solvers=5)
