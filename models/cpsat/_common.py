"""What several CP-SAT models share."""

from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel, IntVar

Solution = tuple[int, ...]
Decode = Callable[[Solution], Solution]  # from the variables' values to the solution
Settings = dict[str, object]

# Presolve, probing, linear relaxations and clause upkeep pay on one hard question. When thousands
# of easy ones are asked in turn, or one very easy one, they are most of the cost.
BARE: Settings = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def impossible() -> tuple[CpModel, list[IntVar]]:
    """A model with no solution. An empty domain will not do: that makes a model invalid."""
    nothing = CpModel()
    never = nothing.new_bool_var("never")
    nothing.add(never > 1)
    return nothing, [never]
