"""A sweep builds one instance at a time."""

from dataclasses import replace

import pytest

import cpcompare
from cpcompare.comparing.plan import Plan
from cpcompare.comparing.run import run
from cpcompare.core.progress import Progress
from cpcompare.core.selection import select
from cpcompare.core.settings import Settings
from cpcompare.problems import load
from cpcompare.problems.solvers import choose
from tests.support import cli


def test_sizes_that_every_solver_skips_are_not_built():
    tsp, built = load("tsp"), []

    def instances(options, mode):
        built.append(options["n"])
        return tsp.instances(options, mode)

    selection = select(replace(tsp, instances=instances), {"n": "100..300", "seed": 4})
    assert built == [100, 300]
    solvers = tuple(choose(tsp, "stack", selection.mode))
    report = run(Plan(selection, solvers, Settings(timeout=0.01, seed=4)), Progress(bar=False))
    assert set(built) == {100, 300}
    last, whole = report.comparisons[-1], selection.instances[-1]
    assert (len(report.comparisons), last.results[0].note) == (201, "timeout at n=100")
    assert (last.title, last.instance, last.fingerprint) == (whole.title, whole.options, None)


def test_a_skipped_size_keeps_its_published_value():
    report = cpcompare.compare("queens", n=[15, 16], solvers="stack", timeout=0.01)
    assert report.comparisons[1].published.value == 14_772_512


def test_a_size_that_is_out_of_range_is_refused_before_any_work():
    with pytest.raises(cpcompare.InputError, match="too large to count"):
        cpcompare.compare("queens", n=[4, 5000, 6])


def test_bad_input_late_in_a_sweep_loses_no_finished_row(tmp_path):
    (tmp_path / "late.py").write_text(
        "PARAMETERS = {'n': 1}\n"
        "def check(solution, n): return None if n < 3 else 0\n"
        "SOLVERS = {'a': lambda n: [(n,)], 'b': lambda n: [(n,)]}\n"
    )
    ran = cli.run("--n 1..4 --repeat 1 --format json --problem", tmp_path / "late.py")
    assert (ran.code, ran.json["verdict"], len(ran.json["comparisons"])) == (2, "inconclusive", 2)
    assert ran.err.startswith("cpcompare: error:")
