"""Reports and half-finished checkpoints that release 0bcaccb wrote can still be used."""

import json
import shutil

import pytest

from tests.support.cli import ROOT, run
from tests.support.libraries import require, require_rows

RELEASE = ROOT / "tests" / "fixtures" / "release-0bcaccb"
BASELINES = sorted(path.name for path in (RELEASE / "baselines").glob("*.json"))
CHECKPOINTS = json.loads((RELEASE / "checkpoints.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def _in_the_release_folder(monkeypatch):
    """The saved files name their inputs relative to it."""
    monkeypatch.chdir(RELEASE)


def read_baseline(name):
    return json.loads((RELEASE / "baselines" / name).read_text(encoding="utf-8"))


def assert_holds(current, saved, place="report"):
    """Every saved value is there unchanged. Keys may have been added."""
    if isinstance(saved, dict):
        for key, value in saved.items():
            assert_holds(current[key], value, f"{place}.{key}")
    elif isinstance(saved, list):
        for current_item, saved_item in zip(current, saved, strict=True):
            assert_holds(current_item, saved_item, place)
    else:
        assert current == saved, place


def answers(report):
    """What a second run must repeat exactly, for each instance and solver."""
    keys = ("status", "count", "objective", "digest", "nodes", "checks", "backtracks", "pruned")
    return {
        (comparison["fingerprint"], result["solver"]): [result[key] for key in keys]
        for comparison in report["comparisons"]
        for result in comparison["results"]
    }


@pytest.mark.parametrize("name", BASELINES)
def test_a_saved_report_is_read_without_loss(name):
    ran = run(f"--from baselines/{name} --format json")
    assert_holds(ran.json, read_baseline(name))


@pytest.mark.parametrize("format", ["table", "markdown", "latex", "csv", "html"])
@pytest.mark.parametrize("name", BASELINES)
def test_a_saved_report_is_shown_in_every_format(name, format):
    ran = run(f"--from baselines/{name} --format {format}")
    assert (ran.code, ran.err) == (0, "")
    for _, solver in answers(read_baseline(name)):
        assert solver in ran.out.replace("\\_", "_")


@pytest.mark.parametrize("name", BASELINES)
def test_a_saved_report_still_matches_as_a_baseline(name):
    saved = answers(read_baseline(name))
    require_rows([solver for _, solver in saved])
    ran = run(f"--baseline baselines/{name} --timeout 120 --format json")
    assert ran.code == 0, ran.err
    assert ran.json["baseline"]["changes"] == []
    assert ran.json["baseline"]["rows_compared"] == len(saved)
    assert answers(ran.json) == saved


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_half_finished_count_resumes(name, tmp_path):
    released = CHECKPOINTS[name]
    require_rows([name])
    if name == "problem-file":
        require("ortools")
    copy = shutil.copy(RELEASE / "checkpoints" / f"{name}.txt", tmp_path)
    ran = run(f"{released['command']} --workers 1 --format json --checkpoint", copy)
    assert ran.code == 0, ran.err
    assert ran.json["count"] == released["count"]
    assert ran.json["parts"] == released["parts"]
    assert 0 < ran.json["parts_resumed"] == released["parts_done"] < ran.json["parts"]
