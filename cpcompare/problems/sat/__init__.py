"""Satisfiability of a formula in clauses. A solution gives 0 or 1 to the variables 1 to n."""

from itertools import chain
from random import Random

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import real_number, size
from cpcompare.core.problem import Parameter, Problem
from cpcompare.core.sweeps import sweepable
from cpcompare.core.values import Instance, Mode, Options, ReadAs, Solution
from cpcompare.core.wording import amount
from cpcompare.problems.common.text import first_outside, one_line, wrapped
from cpcompare.problems.sat.solvers import SOLVERS
from cpcompare.readers.options import file_parameters

_DEFAULT_VARIABLES = 20
_CLAUSES_PER_VARIABLE = 4.26  # where about half of all large random formulas have a solution
_SHOWN = 12  # literals of a clause, in a message


def _instances(options: Options, mode: Mode) -> list[Instance]:
    if options["input"] is None:
        return [_random(options["n"] or _DEFAULT_VARIABLES, options["ratio"], options["seed"])]
    for name in ("n", "ratio"):
        if options[name] is not None:
            raise InputError(f"give --{name} for a random formula or --input for a file, not both")
    return [_from_file(options, mode)]


def _random(n: int, ratio: float | None, seed: int) -> Instance:
    """Each clause has three different variables, and each of them is negated half the time."""
    draw = Random(seed).random  # the one method whose results Python promises to keep

    def clause() -> tuple[int, ...]:
        variables: set[int] = set()
        while len(variables) < 3:
            variables.add(1 + int(n * draw()))
        return tuple(variable if draw() < 0.5 else -variable for variable in sorted(variables))

    count = round((_CLAUSES_PER_VARIABLE if ratio is None else ratio) * n)
    args = {"n": n, "clauses": tuple(clause() for _ in range(count))}
    if ratio is None:
        return Instance(f"n={n}, seed {seed}", {"n": n, "seed": seed}, args)
    title = f"n={n}, ratio={ratio:.12g}, seed {seed}"
    return Instance(title, {"n": n, "ratio": ratio, "seed": seed}, args)


def _from_file(options: Options, mode: Mode) -> Instance:
    from cpcompare.problems.sat.reader import read_formula

    source = options["input"]
    formula = read_formula(source, options["input_format"])
    held = f"{amount(formula.n, 'variable')} and {amount(len(formula.clauses), 'clause')}"
    notes = []
    unused = formula.n - len(set(map(abs, chain.from_iterable(formula.clauses))))
    if unused and mode is Mode.COUNT:
        notes.append(
            f"the header has {amount(unused, 'variable')} in no clause: each doubles the count"
        )
    if () in formula.clauses:
        line = formula.lines[formula.clauses.index(())]
        notes.append(f"the 0 on line {line} ends an empty clause, which nothing satisfies")
    return Instance(
        f"{source.title}, {held}",
        {},
        {"n": formula.n, "clauses": formula.clauses},
        notes=tuple(notes),
        warnings=formula.warnings,
        read_as=ReadAs(formula.format, held),
    )


def _check(solution: Solution, instance: Instance) -> str | None:
    n = instance.args["n"]
    if len(solution) != n:
        return f"it has {amount(len(solution), 'value')}, not one for each of the {n:,} variables"
    if (stray := first_outside(solution, range(2))) is not None:
        return f"variable {stray + 1} is {solution[stray]!r}, not 0 or 1"
    true = set(_signed(solution))
    for number, clause in enumerate(instance.args["clauses"], 1):
        if true.isdisjoint(clause):
            shown = " ".join(map(str, clause[:_SHOWN])) + (" ..." if clause[_SHOWN:] else "")
            return f"it falsifies clause {number} ({shown or 'which is empty'})"
    return None


def _signed(solution: Solution) -> list[int]:
    return [variable if value else -variable for variable, value in enumerate(solution, 1)]


def _literals(solution: Solution, instance: Instance) -> str:
    first, *others = list(map(str, _signed(solution))) or ["no variables to set"]
    return wrapped(first, others)


PROBLEM = Problem(
    name="sat",
    summary="Make each variable true or false so that every clause of a formula holds",
    parameters=(
        size(f"random formula's variables ({_DEFAULT_VARIABLES} if there is no file)", 3, 10_000),
        Parameter(
            "ratio",
            f"its clauses for each variable, 0 to 100 ({_CLAUSES_PER_VARIABLE} if not given)",
            sweepable(real_number(0, 100)),
        ),
        *file_parameters("a formula in DIMACS CNF", f"{__name__}.reader"),
    ),
    modes=(Mode.COUNT, Mode.FIRST),
    instances=_instances,
    check=_check,
    styles={"literals": _literals, "line": one_line},
    solvers=SOLVERS,
    default_solvers=("dpll", "mac-wdeg", "cpsat", "python-constraint", "sat"),
    aliases=("cnf",),
    in_memory={"clauses": None},
)
