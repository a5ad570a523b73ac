"""OR-Tools CP-SAT, guarded against the ways in which it can mislead (docs/measuring.md)."""

from collections.abc import Callable, Mapping
from typing import Any

from cpcompare.backends.cpsat_size import has_large_numbers
from cpcompare.backends.model import Built, Model, Rebuild, decoder
from cpcompare.core.solver import Driver, Emit
from cpcompare.core.stopwatch import off_the_clock
from cpcompare.core.values import Mode

_NO_PRESOLVE = "ran without presolve, which can lose solutions when sums are large or not whole"


class CpSat(Model):
    textbook = "cpsat"
    package = distribution = "ortools"
    model_class = "CpModel"
    callback_base = "Callback"

    @property
    def has_counters(self) -> bool:
        return True

    @classmethod
    def drive(cls, built: Built, mode: Mode, threads: int, rebuild: Rebuild | None) -> Driver:
        return CpSatDriver(built, mode, threads)

    @classmethod
    def every_variable(cls, model: Any) -> list[Any]:
        return list(map(model.get_int_var_from_proto_index, range(len(model.proto.variables))))


class CpSatDriver(Driver):
    builds = True
    note: str | None = None  # for its row

    def __init__(self, built: Built, mode: Mode, threads: int) -> None:
        from ortools.sat.python import cp_model

        self.model, variables, *extras = built
        self.variables = list(variables.values() if isinstance(variables, Mapping) else variables)
        self.decode = decoder(extras)
        if mode is Mode.COUNT and self.model.has_objective():
            raise NotImplementedError("with an objective, CP-SAT lists only improving solutions")
        if mode is Mode.BEST and not self.model.has_objective() and self.variables:
            raise NotImplementedError("its model has no objective")
        self.solver = solver = cp_model.CpSolver()
        self.counters = lambda: {"branches": solver.num_branches}
        parameters = solver.parameters
        parameters.mip_wanted_precision = 1e-12  # or a float objective is optimal only to 1e-6
        for settings in extras:
            if isinstance(settings, dict):
                for name, value in settings.items():
                    setattr(parameters, name, value)
        parameters.enumerate_all_solutions = mode is Mode.COUNT
        # With several workers, enumeration loses and repeats solutions and still says OPTIMAL.
        parameters.num_workers = 1 if mode is Mode.COUNT else threads
        parameters.num_search_workers = 0  # its older name: with both, the model is refused
        parameters.absolute_gap_limit = 0  # tested in floats, it accepts a second best past 2^53
        parameters.catch_sigint_signal = False  # or Ctrl-C looks like a normal end
        with off_the_clock():
            if has_large_numbers(self.model):
                parameters.cp_model_presolve = False
                self.note = _NO_PRESOLVE

    def count(self) -> int:
        return self._solve(None)

    def each(self, emit: Emit) -> None:
        self._solve(lambda value_of: emit(self.decode(tuple(map(value_of, self.variables)))))

    def _solve(self, found: Callable[[Callable[[Any], int]], object] | None) -> int:
        """Return the number of solutions. `found` reads each one, and a true result stops."""
        from ortools.sat.python import cp_model

        count, stopped = 0, False
        errors: list[BaseException] = []

        class Listener(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                nonlocal count, stopped
                count += 1
                if found and not stopped:
                    try:
                        stopped = bool(found(self.value))
                    except BaseException as error:  # it must not unwind through the solver's C++
                        errors.append(error)
                        stopped = True
                    if stopped:
                        self.stop_search()

        status = self.solver.solve(self.model, Listener())
        if errors:
            raise errors[0]
        if status == cp_model.MODEL_INVALID:  # it calls back nobody, which is not a count of 0
            why = self.model.validate() or self.solver.solution_info()  # of a bad parameter
            raise ValueError(f"CP-SAT refuses the model: {why}")
        if not stopped and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise TimeoutError("CP-SAT stopped at a limit of its own")
        return count


LIBRARY = CpSat
