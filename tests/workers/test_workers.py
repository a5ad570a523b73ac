"""No worker outlives its parent, and the libraries' traps are guarded."""

import json
import signal
import sys
import time

import psutil
import pytest
from constraint import Problem
from ortools.sat.python.cp_model import CpModel, Domain

from cpcompare.backends.cpsat import CpSat
from cpcompare.backends.plain import require_library
from cpcompare.backends.python_constraint import PythonConstraint
from cpcompare.core.problem import Mode
from cpcompare.models.cpsat.queens import model as queens
from cpcompare.problems import load
from cpcompare.problems.solvers import choose
from tests.support.cli import run, start

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

STUBBORN = """
import pathlib, re, subprocess, sys
def check(solution): return None
def quick(): return [(1,)]
def stubborn():
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    pathlib.Path(__file__).with_name("started").touch()
    re.match("(a+)+b", "a" * 99)  # never lets go of the interpreter lock
SOLVERS = [quick, stubborn]
"""


def soon(condition):
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_parent(tmp_path, name):
    (tmp_path / "p.py").write_text(STUBBORN)
    with start("--problem p.py --timeout 50 --output r.json", cwd=tmp_path) as parent:
        assert soon((tmp_path / "started").exists)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(getattr(signal, name))
        out, err = parent.communicate(timeout=20)
    assert len(family) >= 2
    assert soon(lambda: all(map(gone, family)))
    if name != "SIGKILL":
        saved = json.loads((tmp_path / "r.json").read_text())
        assert (parent.returncode, err, saved["verdict"]) == (130, "", "inconclusive")
        assert [row["solver"] for row in saved["comparisons"][0]["results"]] == ["quick"]
        assert "quick" in out


def test_files_in_the_working_folder_shadow_nothing(tmp_path):
    for name in ("constraint", "models", "handwritten", "pickle"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    with start("--problem queens --n 4 --solvers stack,python-constraint", cwd=tmp_path) as process:
        assert "2 solvers found the same 2 solutions" in process.communicate()[0]


def test_memory_is_each_solvers_own():
    ballast = b"x" * 200 * 2**20  # a child's ru_maxrss would start from the parent's
    rows = run("--problem gridwalk --n 13 --solvers bfs,stack --repeat 1 --format json").rows
    assert (
        rows["stack"]["peak_memory_mb"] + 10 < rows["bfs"]["peak_memory_mb"] < len(ballast) / 2**20
    )


def test_cpsat_counts_on_one_worker_whatever_is_asked():
    driver = CpSat((*queens(8), {"num_workers": 4}), Mode.COUNT, threads=4)
    assert (driver.count(), driver.solver.parameters.num_workers) == (92, 1)
    assert not driver.solver.parameters.catch_sigint_signal


def test_a_count_that_cpsat_cut_short_is_no_count():
    with pytest.raises(TimeoutError):
        CpSat((*queens(14), {"max_time_in_seconds": 0.05}), Mode.COUNT, 1).count()


def test_an_invalid_model_is_not_a_count_of_zero():
    model = CpModel()
    empty = model.new_int_var_from_domain(Domain.from_values([]), "x")
    with pytest.raises(ValueError, match="refuses the model"):
        CpSat((model, [empty]), Mode.COUNT, 1).count()


def test_a_model_with_an_objective_is_not_counted():
    model, variables = queens(4)
    model.minimize(variables[0])
    with pytest.raises(NotImplementedError, match="objective"):
        CpSat((model, variables), Mode.COUNT, 1)


def test_no_variables_is_one_solution_in_both_libraries():
    assert CpSat((CpModel(), []), Mode.COUNT, 1).count() == 1
    assert PythonConstraint((Problem(), []), None).count() == 1


def test_the_old_python_constraint_is_noticed(tmp_path, monkeypatch):
    [solver] = choose(load("queens"), "python-constraint", Mode.COUNT)
    require_library(solver)
    (tmp_path / "python_constraint-1.4.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(NotImplementedError, match="pip uninstall python-constraint"):
        require_library(solver)
