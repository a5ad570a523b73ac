"""The instances in a built-in problem's input files, at each point of a grid."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cpcompare.core.errors import InputError
from cpcompare.core.inputs import Input, inputs_in
from cpcompare.core.instances import BuiltInstances, StoredInstances
from cpcompare.core.option_values import at_point, mode_of, require_size, values_of
from cpcompare.core.parameters import parsed, whole_number
from cpcompare.core.problem import Problem
from cpcompare.core.sweeps import Grid
from cpcompare.core.values import Instance, Mode, Options


class Read(NamedTuple):
    """The fields of a Selection, after its problem."""

    mode: Mode
    instances: Sequence[Instance]
    seed: int
    grid: Grid
    inputs: tuple[str, ...]
    readings: tuple[str, ...]
    passed_over: tuple[str, ...]
    unreadable: tuple[str, ...]


class FileReader:
    """Reads every input before any work, so that a bad one is refused at once."""

    def __init__(
        self, problem: Problem, given: Options, keyword: str, pick: Any, mode: str | None
    ) -> None:
        self._problem, self._pick, self._mode = problem, pick, mode
        self._given = {name: value for name, value in given.items() if name != keyword}
        if format_name := problem.in_memory.get(keyword):
            self._given.setdefault("input_format", format_name)
        self._inputs, self._passed_over = inputs_in(given[keyword], keyword, problem.is_companion)
        self._asked: dict[Mode, str] = {}  # each mode, with the first file that asks for it

    def read(self, seeds: Any, seed: int) -> Read:
        sweeps = values_of(self._problem, self._given)
        points, grid = Grid(sweeps), Grid(sweeps | {"seed": seeds})
        require_size(grid, grid.size * len(self._inputs))
        read = StoredInstances() if self._inputs[1:] or points.swept else list[Instance]()
        titles: Counter[str] = Counter()
        readings: dict[str, str | None] = {}
        unreadable = []
        for each in self._inputs:
            try:
                values = values_of(self._problem, {**self._given, "input": each.source})
                values["seed"] = seed
                mode = mode_of(self._problem, values, self._mode)
                cases = self._read(each, values, mode, points, 0)
            except InputError as error:
                if not each.found:
                    raise
                unreadable.append(_naming(each, error))
                continue
            self._require_one_mode(mode, str(each.source))
            read_as = cases[0].read_as
            reading = read_as.about(each.source, len(cases) - 1) if read_as else None
            readings[str(each.source)] = reading
            require_size(grid, (len(read) // points.size + len(cases)) * grid.size)
            for index in range(points.size):
                if index:
                    cases = self._read(each, values, mode, points, index)
                for case in cases:
                    read.append(case)
                    titles[case.title] += 1
        if not readings:
            raise InputError(unreadable[0])
        shared = {title for title, uses in titles.items() if uses > 1 and len(readings) > 1}
        each_seed = grid.sweeps.get("seed", (seed,))

        def build(index: int) -> Instance:
            case = read[index // len(each_seed)]
            if case.title in shared:
                case = replace(case, title=f"{case.title} ({case.options['input']})")
            point = {"seed": each_seed[index % len(each_seed)]}
            return at_point(case, point, ["seed"] if "seed" in grid.swept else [])

        return Read(
            next(iter(self._asked)),
            BuiltInstances(len(read) * len(each_seed), build),
            seed,
            grid,
            tuple(readings),
            tuple(filter(None, readings.values())),
            tuple(self._passed_over),
            tuple(unreadable),
        )

    def _read(
        self, each: Input, values: Options, mode: Mode, points: Grid, index: int
    ) -> list[Instance]:
        """The instances of one input at one point, each with a record of where it came from."""
        point, swept = points.point(index), points.swept
        cases = list(self._problem.instances({**values, **point}, mode))
        place: dict[str, Any] = {"input": str(each.source)}
        if "input_format" in self._given:
            place["input_format"] = values["input_format"]
        numbers: Sequence[int] = range(1, len(cases) + 1)
        if self._pick is not None:
            numbers = [parsed("instance", whole_number(1, len(cases)), self._pick)]
        placed = []
        for number in numbers:
            case, which = cases[number - 1], {"instance": number} if len(cases) > 1 else {}
            placed.append(
                at_point(replace(case, options=case.options | place | which), point, swept)
            )
        return placed

    def _require_one_mode(self, mode: Mode, name: str) -> None:
        self._asked.setdefault(mode, name)
        if len(self._asked) > 1:
            wishes = (f"{file} asks for mode {each}" for each, file in self._asked.items())
            raise InputError(f"{', but '.join(wishes)}: give one --mode for all, or run them apart")


def _naming(each: Input, error: InputError) -> str:
    name = str(each.source)
    return str(error) if os.path.basename(name) in str(error) else f"{name}: {error}"
