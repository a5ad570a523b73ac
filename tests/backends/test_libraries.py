"""The libraries' traps are guarded."""

from itertools import product
from operator import mul

import pytest
from constraint import Problem
from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from cpcompare.backends.cpsat import CpSatDriver
from cpcompare.backends.cpsat_size import has_large_numbers
from cpcompare.backends.python_constraint import PythonConstraintDriver
from cpcompare.core.values import Mode
from cpcompare.models.cpsat import knapsack
from cpcompare.models.cpsat.queens import model as queens
from cpcompare.problems import load
from cpcompare.problems.solvers import choose
from tests.support.cli import run


def test_cpsat_counts_on_one_worker_whatever_is_asked():
    driver = CpSatDriver((*queens(8), {"num_workers": 4}), Mode.COUNT, threads=4)
    assert (driver.count(), driver.solver.parameters.num_workers) == (92, 1)
    assert not driver.solver.parameters.catch_sigint_signal


def dot(factors, values):
    return sum(map(mul, factors, values))


def best_packing(values, weights, capacity):
    packings = product((0, 1), repeat=len(values))
    return max(dot(values, taken) for taken in packings if dot(weights, taken) <= capacity)


def packed(values, weights, capacity, rates=None):
    """The value that the driver proves best. With `rates`, each weight is a product."""
    model = CpModel()
    taken = loads = [model.new_bool_var("") for _ in values]
    if rates:
        loads = [model.new_int_var(0, 23_713, "") for _ in values]
        for held, weight, flag in zip(loads, weights, taken, strict=True):
            model.add(held == weight * flag)
    model.add(LinearExpr.weighted_sum(loads, rates or weights) <= capacity)
    model.maximize(LinearExpr.weighted_sum(taken, values))
    found = []
    CpSatDriver((model, taken), Mode.BEST, 1).each(found.append)
    return dot(values, found[-1])


def short_of(size, *gaps):
    return [size - gap for gap in gaps]


# With presolve, OR-Tools 9.15 calls a worse packing of each of these optimal.
LARGE = [
    (short_of(10**12, 4, 2, 4, 2, 3, 2), short_of(10**12, 4, 2, 1, 0, 3, 2), 4 * 10**12 - 8),
    (
        short_of(10**12, 11, 2, 1, 20, 20, 5),
        short_of(10**12, 23, 39, 72, 154, 101, 113),
        2 * 10**12 - 192,
    ),
]


@pytest.mark.parametrize("items", LARGE)
def test_large_coefficients_give_the_true_optimum(items, capsys):
    assert packed(*items) == best_packing(*items)
    knapsack.main(*items)
    assert capsys.readouterr().out.endswith(f" {best_packing(*items)}\n")


def test_small_numbers_with_large_products_give_the_true_optimum():
    values, capacity = [373, 783, 725, 337, 932, 163], 1_685_520_198
    amounts, rates = short_of(23_712, 7, 0, 3, 9, 5, 1), short_of(23_702, 0, 2, 6, 2, 7, 8)
    best = best_packing(values, list(map(mul, amounts, rates)), capacity)
    assert packed(values, amounts, capacity, rates) == best


def test_a_float_objective_is_optimal_past_six_places():
    values = [1.1 + gap * 1e-8 for gap in (3, 9, 1, 7, 2, 8)]
    assert packed(values, [5, 6, 5, 6, 5, 6], 17) == best_packing(values, [5, 6, 5, 6, 5, 6], 17)


@pytest.mark.parametrize(
    "add",
    [
        lambda model, x, k: model.new_int_var(-k, 0, ""),
        lambda model, x, k: model.add(k // 1000 * x <= 5),
        lambda model, x, k: model.minimize(k // 1000 * x + 1),
        lambda model, x, k: model.maximize(x + k),
        lambda model, x, k: model.add_all_different([x, x + k]),
        lambda model, x, k: model.add_max_equality(x, [k // 1000 * x, 1]),
        lambda model, x, k: model.add_element(x, [1, k], x),
        lambda model, x, k: model.add_allowed_assignments([x], [[k]]),
    ],
)
def test_a_large_number_is_noticed_wherever_it_stands(add):
    for size, large in ((10**6, False), (10**9, True)):
        model = CpModel()
        x = model.new_int_var(0, 1000, "domain: 123456789012 ")
        model.add(x != 3)
        add(model, x, size)
        assert has_large_numbers(model) is large


def test_the_row_says_when_presolve_was_off(tmp_path):
    for size, said in ((10**3, False), (10**9, True)):
        (tmp_path / "k.csv").write_text(f"capacity,{size}\nvalue,weight\n3,{size}\n4,{size}\n")
        line = "--problem knapsack --solvers cpsat --repeat 1 --format json --input"
        note = run(line, tmp_path / "k.csv").rows["cpsat"]["note"]
        assert ("without presolve" in (note or "")) is said


def test_the_older_name_for_workers_is_no_clash_and_a_bad_parameter_is_named():
    assert CpSatDriver((*queens(6), {"num_search_workers": 8}), Mode.COUNT, 1).count() == 4
    with pytest.raises(ValueError, match="max_time_in_seconds"):
        CpSatDriver((*queens(6), {"max_time_in_seconds": -1}), Mode.COUNT, 1).count()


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
