"""The driver for CP-SAT, which guards against the ways in which it can mislead."""

from collections.abc import Callable, Mapping
from typing import Any

from ortools.sat.python import cp_model

from cpcompare.backends.plain import Driver, Emit, decoder
from cpcompare.core.problem import Mode


class _Callback(cp_model.CpSolverSolutionCallback):
    def __init__(self, found: Callable[["_Callback"], object] | None = None) -> None:
        super().__init__()
        self.found, self.count, self.stopped = found, 0, False
        self.error: BaseException | None = None

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.found and not self.stopped:
            try:
                self.stopped = bool(self.found(self))
            except BaseException as error:  # it must not unwind through the solver's C++
                self.stopped, self.error = True, error
            if self.stopped:
                self.stop_search()


class CpSat(Driver):
    builds = True

    def __init__(self, made: tuple[Any, ...], mode: Mode, threads: int) -> None:
        self.model, variables, *extras = made
        self.variables = list(variables.values() if isinstance(variables, Mapping) else variables)
        self.decode = decoder(extras)
        if mode is Mode.COUNT and self.model.has_objective():
            raise NotImplementedError("with an objective, CP-SAT lists only improving solutions")
        if mode is Mode.BEST and not self.model.has_objective() and self.variables:
            raise NotImplementedError("its model has no objective")

        self.solver = cp_model.CpSolver()
        parameters = self.solver.parameters
        for settings in extras:
            if isinstance(settings, dict):
                for name, value in settings.items():
                    setattr(parameters, name, value)
        parameters.enumerate_all_solutions = mode is Mode.COUNT
        # With several workers, enumeration loses and repeats solutions and still says OPTIMAL.
        parameters.num_workers = 1 if mode is Mode.COUNT else threads
        parameters.absolute_gap_limit = 0  # tested in floats, it accepts a second best past 2^53
        parameters.catch_sigint_signal = False  # or Ctrl-C looks like a normal end

    def count(self) -> int:
        return self._solve(_Callback())

    def each(self, emit: Emit) -> None:
        self._solve(_Callback(lambda at: emit(self.decode(tuple(map(at.value, self.variables))))))

    def counters(self) -> dict[str, int]:
        return {"branches": self.solver.num_branches}

    def _solve(self, callback: _Callback) -> int:
        status = self.solver.solve(self.model, callback)
        if callback.error:
            raise callback.error
        if status == cp_model.MODEL_INVALID:  # it calls back nobody, which is not a count of 0
            raise ValueError(f"CP-SAT refuses the model: {self.model.validate()}")
        if not callback.stopped and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise TimeoutError("CP-SAT stopped at a limit of its own")
        return callback.count
