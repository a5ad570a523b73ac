import json
from dataclasses import replace

import pytest

from cpcompare.comparing import baseline, slowdown
from cpcompare.comparing.saved import read_report
from cpcompare.core.progress import Progress
from tests.support.cli import ROOT, run
from tests.support.libraries import require_rows

SAVED = ROOT / "tests" / "fixtures" / "report-format-1.json"


def edited(tmp_path, edit):
    data = json.loads(SAVED.read_text())
    edit(data)
    (tmp_path / "run.json").write_text(json.dumps(data))
    return tmp_path / "run.json"


def test_a_format_1_baseline_still_passes():
    require_rows()
    ran = run("--baseline", SAVED)
    assert (ran.code, "No change in 6 rows" in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("count", 5, "count was 5, is 4"),
        ("digest", "abc", "digest was abc, is"),
        ("nodes", 150, "node count was 150, is 153"),
    ],
)
def test_a_change_is_named_with_the_versions_that_differ(tmp_path, key, value, said):
    def edit(data):
        data["comparisons"][0]["results"][0][key] = value
        data["environment"]["packages"]["ortools"] = "1.0"

    ran = run("--n 6 --solvers recursive --baseline", edited(tmp_path, edit))
    assert ran.code == 1
    assert f"n=6: recursive: {said}" in ran.out
    assert "ortools was 1.0, is" in " ".join(ran.out.split())


def test_a_changed_file_changes_the_optimum(tmp_path):
    items, saved = tmp_path / "items.csv", tmp_path / "run.json"
    items.write_text("value,weight,capacity\n5,4,6\n3,3,6\n")
    assert run("--problem knapsack --solvers stack,dp --input", items, "--output", saved).code == 0
    assert run("--baseline", saved).code == 0
    items.write_text("value,weight,capacity\n7,4,6\n3,3,6\n")
    ran = run("--baseline", saved)
    assert (ran.code, "optimum was 5, is 7" in ran.out, "has changed" in ran.out) == (1, True, True)


def test_a_row_that_no_longer_finishes_is_no_pass():
    assert run("--solvers recursive --memory 1 --baseline", SAVED).code == 3


def test_a_baseline_with_nothing_in_common_is_refused():
    assert "no row in common" in run("--n 5 --baseline", SAVED).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVED.read_text()[:500], "not valid JSON"),
        ('{"format": 2, "comparisons": []}', "newer cpcompare"),
        ('{"format": 1, "verdict": "agree", "comparisons": [3]}', "damaged"),
        ("[]", "not a comparison"),
    ],
    ids=["cut", "newer", "damaged", "other"],
)
def test_a_bad_baseline_is_refused_and_left_alone(tmp_path, text, cause):
    (tmp_path / "run.json").write_text(text)
    ran = run("--baseline", tmp_path / "run.json")
    assert (ran.code, cause in ran.err, (tmp_path / "run.json").read_text()) == (2, True, text)


@pytest.mark.parametrize(
    ("runs", "verdict"),
    [
        ([(1.4, 1)], "agree"),
        ([(2, 1)] * 4, "disagree"),
        ([(2, 1), (2, 1), (1.1, 1)], "agree"),  # a rerun clears it
        ([(2, 2)], "agree"),  # the whole machine is slower
        ([(1.1, 0.55)] * 4, "disagree"),  # the machine was busy then, which hides it from the clock
        ([(0.9, 0.55)], "agree"),  # the same machine, and no slower by the clock
    ],
)
def test_a_slowdown_must_outlast_calibration_and_reruns(monkeypatch, runs, verdict):
    saved = read_report(SAVED)
    old = saved.comparisons[1].results[0]
    pending = iter(runs)

    def pretend(plan, progress):
        solver, machine = next(pending)
        new = replace(old, seconds=old.seconds * solver, calibration=old.calibration * machine)
        comparisons = (replace(saved.comparisons[1], results=(new,)),)
        return replace(saved, comparisons=comparisons)

    monkeypatch.setattr(baseline, "run", pretend)
    monkeypatch.setattr(slowdown, "run", pretend)
    plan = baseline.plan_again(saved, "run.json", None, {"n": 8}, None, "recursive", {}, ())
    assert baseline.against(saved, "run.json", plan, Progress(), 1.5).verdict == verdict
    assert next(pending, None) is None


def test_with_csv_the_changes_go_to_standard_error(tmp_path):
    path = edited(tmp_path, lambda data: data["comparisons"][0]["results"][0].update(nodes=1))
    ran = run("--n 6 --solvers recursive --format csv --baseline", path)
    assert (ran.code, "node count was 1, is 153" in ran.err) == (1, True)


def test_the_file_that_a_baseline_names_is_not_overwritten_and_a_lost_instance_is_missed(tmp_path):
    puzzles, saved = tmp_path / "puzzles.txt", tmp_path / "run.json"
    lines = ["1234341221434321\n", "12343412214343..\n", "1234341221......\n"]
    puzzles.write_text("".join(lines))
    run("--problem sudoku --solvers stack,template --input", puzzles, "--output", saved)
    assert "would overwrite" in run("--baseline", saved, "--output", puzzles).err
    puzzles.write_text("".join(lines[1:]))
    ran = run("--baseline", saved)
    assert (ran.code, "1 saved instance could not be found" in ran.out) == (3, True)


def test_a_baseline_names_the_code_that_it_will_run_and_keeps_commas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(
        "def check(solution): return None\n"
        "SOLVERS = {'slow, but sure': lambda: [(1,)], 'quick': lambda: [(1,)]}\n"
    )
    assert run("--problem mine.py --repeat 1 --output run.json").code == 0
    ran = run("--baseline run.json")
    assert (ran.code, ran.err) == (0, "about to run mine.py, which run.json names\n")
    assert "No change in 2 rows" in ran.out
    assert run("--baseline run.json --problem mine.py").err == ""
