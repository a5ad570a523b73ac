"""The solvers of the walk: name, backend, where the code is, and method."""

from cpcompare.backends.compiled import Compiled
from cpcompare.backends.cpsat import CpSat
from cpcompare.backends.plain import Callback, Count, Search
from cpcompare.backends.python_constraint import PythonConstraint
from cpcompare.backends.tree import BreadthFirst, DepthFirst
from cpcompare.core.solver import Solver

_METHOD = "backtracking step by step"

# fmt: off
SOLVERS = (
    Solver("recursive", Search, "handwritten.gridwalk:recursive", _METHOD),
    Solver("callback", Callback, "handwritten.gridwalk:callback", _METHOD),
    Solver("stack", Search, "handwritten.gridwalk:stack", _METHOD),
    Solver("template", DepthFirst, "handwritten.gridwalk:Walk", _METHOD),
    Solver("bfs", BreadthFirst, "handwritten.gridwalk:Walk", "breadth-first search step by step"),
    Solver("recurrence", Count, "handwritten.gridwalk_recurrence:recurrence",
           "the formula f(n) = 2 f(n-1) + f(n-2), with no search"),
    Solver("compiled", Compiled, "handwritten.compiled.gridwalk:compiled",
           "backtracking up to symmetry, in machine code"),
    Solver("cpsat", CpSat, "models.cpsat.gridwalk:model", "CP-SAT with positions that all differ"),
    Solver("cpsat-tuned", CpSat, "models.cpsat.gridwalk:tuned",
           "CP-SAT with a Boolean per step and direction"),
    Solver("python-constraint", PythonConstraint, "models.python_constraint.gridwalk:model",
           "forward checking with positions that all differ"),
    Solver("python-constraint-tuned", PythonConstraint, "models.python_constraint.gridwalk:tuned",
           "a hand-written search inside one python-constraint callback, step by step"),
)
# fmt: on
