"""The libraries' traps are guarded."""

import pytest
from constraint import Problem
from ortools.sat.python.cp_model import CpModel, Domain

from cpcompare.backends.cpsat import CpSatDriver
from cpcompare.backends.python_constraint import PythonConstraintDriver
from cpcompare.core.values import Mode
from cpcompare.models.cpsat.queens import model as queens
from cpcompare.problems import load
from cpcompare.problems.solvers import choose


def test_cpsat_counts_on_one_worker_whatever_is_asked():
    driver = CpSatDriver((*queens(8), {"num_workers": 4}), Mode.COUNT, threads=4)
    assert (driver.count(), driver.solver.parameters.num_workers) == (92, 1)
    assert not driver.solver.parameters.catch_sigint_signal


def test_a_count_that_cpsat_cut_short_is_no_count():
    with pytest.raises(TimeoutError):
        CpSatDriver((*queens(14), {"max_time_in_seconds": 0.05}), Mode.COUNT, 1).count()


def test_an_invalid_model_is_not_a_count_of_zero():
    model = CpModel()
    empty = model.new_int_var_from_domain(Domain.from_values([]), "x")
    with pytest.raises(ValueError, match="refuses the model"):
        CpSatDriver((model, [empty]), Mode.COUNT, 1).count()


def test_a_model_with_an_objective_is_not_counted():
    model, variables = queens(4)
    model.minimize(variables[0])
    with pytest.raises(NotImplementedError, match="objective"):
        CpSatDriver((model, variables), Mode.COUNT, 1)


def test_no_variables_is_one_solution_in_both_libraries():
    assert CpSatDriver((CpModel(), []), Mode.COUNT, 1).count() == 1
    assert PythonConstraintDriver((Problem(), []), None).count() == 1


def test_the_old_python_constraint_is_noticed(tmp_path, monkeypatch):
    [solver] = choose(load("queens"), "python-constraint", Mode.COUNT)
    solver.backend.require_library()
    (tmp_path / "python_constraint-1.4.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(NotImplementedError, match="pip uninstall python-constraint"):
        solver.backend.require_library()
