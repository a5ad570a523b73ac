"""From the options that a user gave to the instances that they choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.file_instances import FileReader
from cpcompare.core.instances import BuiltInstances
from cpcompare.core.option_values import at_point, mode_of, require_size, values_of
from cpcompare.core.parameters import flag, parsed, whole_number
from cpcompare.core.problem import Problem
from cpcompare.core.sweeps import MAX_GRID, Grid, Sweep, sweepable
from cpcompare.core.values import Instance, Mode, Options
from cpcompare.core.wording import amount

_SEEDS = sweepable(whole_number(0, 2**63), MAX_GRID)
_MOST_NAMED = 5  # files that were left out of a folder


@dataclass(frozen=True)
class Selection:
    """A problem, with the instances and the mode that the user chose."""

    problem: Problem
    mode: Mode
    instances: Sequence[Instance]
    seed: int  # the first, if there are several
    grid: Grid
    inputs: tuple[str, ...] = ()  # the names of the files that the instances came from
    readings: tuple[str, ...] = ()  # a sentence for each, on how it was read
    passed_over: tuple[str, ...] = ()  # the files of a folder whose names show them to be no input
    unreadable: tuple[str, ...] = ()  # why each other file of it gave no instance

    @property
    def swept(self) -> tuple[str, ...]:
        """The numeric options that differ from one instance to the next."""
        return self.grid.swept

    @property
    def files(self) -> list[str]:
        """The user's files that the problem and its instances came from."""
        return [path for path in (self.problem.path, *self.inputs) if path is not None]

    @property
    def ends(self) -> Sequence[Instance]:
        """The instances to try beforehand: all that are built already, or the first and last."""
        cases = self.instances
        return cases if isinstance(cases, tuple) else (cases[0], cases[-1])

    @property
    def left_out(self) -> tuple[str, ...]:
        """Sentences on the files of a folder that gave no instance."""
        notes = [f"Left out: {why}" for why in self.unreadable[:_MOST_NAMED]]
        if more := len(self.unreadable[_MOST_NAMED:]):
            notes.append(f"Left out: {amount(more, 'more file')} that cannot be read as instances")
        if names := self.passed_over:
            rest = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
            notes.append(f"Left out by name: {', '.join(names[:_MOST_NAMED])}{rest}")
        return tuple(notes)

    def only(self, command: str) -> Instance:
        """The instance, for a command that takes just one."""
        if len(self.instances) > 1:
            how = f"a single {flag(self.swept[0])}" if self.swept else "--instance K"
            if len(self.inputs) > 1:
                how = "a single --input"
            raise InputError(
                f"{command} takes one instance, not {len(self.instances):,}: choose with {how}"
            )
        return self.instances[0]


def select(problem: Problem, options: Options, mode: str | None = None) -> Selection:
    """Choose the instances. `options` holds the problem's parameters, `seed` and `instance`."""
    given = {name: value for name, value in options.items() if value is not None}
    usual = next((option.default for option in problem.parameters if option.name == "seed"), 0)
    seeds = parsed("seed", _SEEDS, given.pop("seed", usual))
    seed = seeds[0] if isinstance(seeds, Sweep) else seeds
    pick = given.pop("instance", None)
    if keyword := _input_keyword(problem, given):
        return Selection(
            problem, *FileReader(problem, given, keyword, pick, mode).read(seeds, seed)
        )
    values: dict[str, Any] = values_of(problem, given) | {"seed": seeds}
    chosen = mode_of(problem, values, mode)
    if pick is not None:
        raise InputError("--instance chooses from a file: give --input too")
    if "input_format" in given and problem.path is None:
        raise InputError("--input-format says how to read a file: give --input too")
    grid = Grid(values)
    require_size(grid, grid.size)

    def build(point: Options) -> Instance:
        (instance,) = problem.instances(values | dict(point), chosen)
        return at_point(instance, point, grid.swept)

    instances: Sequence[Instance]
    if grid.size == 1:
        instances = tuple(problem.instances(values | grid.point(0), chosen))
    elif problem.path and grid.swept == ("n",):  # a user's file may refuse any size
        instances = tuple(build(grid.point(index)) for index in range(grid.size))
    else:
        for point in grid.extremes():  # so that a value out of range is refused before the work
            build(point)
        instances = BuiltInstances(grid.size, lambda index: build(grid.point(index)))
    files = grid.sweeps.get("input") or [values.get("input")]
    inputs = tuple(file for file in files if isinstance(file, str))
    others = files.passed_over if isinstance(files, Sweep) else ()
    selection = Selection(problem, chosen, instances, seed, grid, inputs, passed_over=others)
    if problem.try_input:
        problem.try_input(problem, selection.ends)
    return selection


def require_countable(selection: Selection) -> None:
    """Refuse to count at a size where only finding one solution makes sense."""
    limit = selection.problem.largest_counted
    if limit and selection.mode is Mode.COUNT:
        n = max(selection.grid.sweeps.get("n") or [selection.instances[0].options["n"]])
        if n > limit:
            raise InputError(
                f"--n: {n:,} is too large to count (at most {limit:,}); --mode first finds one"
            )


def _input_keyword(problem: Problem, given: Options) -> str | None:
    """The option that gives a built-in problem its files, or values in their place."""
    named = {option.name for option in problem.parameters}
    held = (name for name in problem.in_memory if name in given)
    keywords = [name for name in held if name not in named or not isinstance(given[name], str)]
    if problem.path is None and "input" in given and "input" in named:
        keywords.append("input")
    if len(keywords) > 1:
        raise InputError(f"give {flag(keywords[0])} or {flag(keywords[1])}, not both")
    return keywords[0] if keywords else None
