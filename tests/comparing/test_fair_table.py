"""A table says what it compares."""

import csv
import io
import json

import pytest

from cpcompare.comparing.results import Result
from cpcompare.comparing.saved import read_report
from cpcompare.core.status import Cause, Status
from tests.support.cli import ROOT, run
from tests.support.reports import comparison, ok, report, sweep

RELEASED = ROOT / "tests" / "fixtures" / "report-format-1.json"


def ratios(*results):
    rows = report(comparison(results)).render("markdown").splitlines()[4 : 4 + len(results)]
    return [row.split("|")[5].strip() for row in rows]


def test_the_ratios_base_is_the_fastest_row_that_lists_its_solutions():
    results = ok("slow", 0.4), ok("fast", 0.1), ok("formula", 2e-6, counts_only=True)
    assert ratios(*results) == ["4.00x", "1.00x", "0.000020x"]
    assert "divided by that of fast," in report(comparison(results)).render()


def test_a_wrong_row_is_no_base_and_counting_is_the_last_resort():
    wrong = Result("wrong", Status.WRONG, seconds=1e-3)
    counters = ok("a", 0.3, counts_only=True), ok("b", 0.1, counts_only=True)
    assert ratios(wrong, *counters) == ["-", "3.00x", "1.00x"]
    assert "divided by that of" not in report(comparison(counters)).render()


def test_a_real_row_that_only_counts_is_marked_and_is_not_the_base():
    line = "--problem gridwalk --n 9 --solvers stack,recurrence --repeat 1"
    rows = run(f"{line} --format json").rows
    assert [row["counts_only"] for row in rows.values()] == [False, True]
    assert " 1.00x " in next(row for row in run(line).out.splitlines() if row.startswith("stack"))


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "html"])
def test_methods_are_named_only_where_rows_differ_in_more_than_style(format):
    styles = [ok("a", 0.1, method="backtracking"), ok("b", 0.2, method="backtracking")]
    mixed = [*styles, ok("c", 0.3, method="guessing <b>&_")]
    assert "backtracking" not in report(comparison(styles)).render(format)
    for made in (report(comparison(mixed)), sweep(lambda _: mixed, (4, 5))):
        text = made.render(format)
        assert [text.count(part) for part in ("a, b", "backtracking", "guessing")] == [1, 1, 1]
        assert ("<b>&_" in text) == (format == "table")


def test_the_tour_table_says_that_its_rows_use_different_algorithms():
    line = (
        "--problem tsp --n 5 --repeat 1 --solvers stack,python-constraint,python-constraint-tuned"
    )
    said = " ".join(run(line).out.split())
    assert "stack: branch and bound with a spanning-tree bound" in said
    assert "python-constraint: tests whole tours" in said
    assert "python-constraint-tuned: a hand-written search inside one" in said


def test_every_row_has_its_method_in_json_and_csv_even_if_it_did_not_run(tmp_path):
    saved = tmp_path / "run.json"
    ran = run("--problem queens --n 4 --solvers fc-mrv,min-conflicts --format csv --output", saved)
    methods = ["forward checking, fewest values first", "local search by min-conflicts"]
    assert [row["method"] for row in csv.DictReader(io.StringIO(ran.out))] == methods
    results = json.loads(saved.read_text())["comparisons"][0]["results"]
    assert [(row["status"], row["method"]) for row in results] == [
        ("ok", methods[0]),
        ("skipped", methods[1]),
    ]


@pytest.mark.parametrize(("problem", "count"), [("queens", 40), ("gridwalk", 577)])
def test_callback_is_a_default_row_that_is_checked_and_explained(problem, count):
    rows = run(f"--problem {problem} --n 7 --repeat 1 --format json").rows
    callback, recursive = rows["callback"], rows["recursive"]
    assert callback["count"] == count
    assert all(callback[key] == recursive[key] for key in ("digest", "nodes", "method"))
    assert "yield from" in callback["note"]


def test_callback_stops_at_the_solutions_that_are_wanted():
    rows = run("--problem queens --n 14 --mode first --solvers callback,stack --format json").rows
    assert all(rows["callback"][key] == rows["stack"][key] for key in ("solution", "nodes"))
    ran = run("solve --problem gridwalk --n 40 --limit 2 --style directions --solver callback")
    assert ran.out.split() == ["E" * 40, "E" * 39 + "N"]


def test_a_report_of_version_1_0_gains_the_fields_that_its_text_implies(tmp_path):
    data = json.loads(RELEASED.read_text())
    first, second, third = data["comparisons"][0]["results"]
    first["note"] = "counts only, with no solutions to list or check"
    second |= {"status": "memory", "note": "recursion deeper than 3,000 calls"}
    third |= {"status": "timeout", "note": "gave up, which does not show that there is no solution"}
    data["command"] += ["--with", "mine.py:solve"]
    (tmp_path / "old.json").write_text(json.dumps(data))
    old = read_report(tmp_path / "old.json")
    assert [comparison.swept for comparison in old.comparisons] == [("n",), ("n",)]
    found = [(result.counts_only, result.cause) for result in old.comparisons[0].results]
    assert found == [(True, None), (False, Cause.TOO_DEEP), (False, Cause.GAVE_UP)]
    assert [(row.solver, row.file) for row in old.added] == [(third["solver"], "mine.py:solve")]

    (tmp_path / "new.json").write_text(old.render("json"))
    assert read_report(tmp_path / "new.json") == old


def test_a_sweep_over_an_option_that_an_instance_lacks_is_a_damaged_report(tmp_path):
    data = sweep(lambda _: [ok("a", 0.1)], (4, 5)).to_dict()
    data["comparisons"][1]["swept"] = ["size"]
    (tmp_path / "run.json").write_text(json.dumps(data))
    ran = run("--from", tmp_path / "run.json")
    assert (ran.code, "is damaged: an instance has no number for size" in ran.err) == (2, True)
