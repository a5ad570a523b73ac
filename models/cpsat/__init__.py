"""Models for OR-Tools CP-SAT.

A builder returns `(model, variables)`, and the variables' values are the solution. It may
append a function that turns those values into the solution, and a dict of solver parameters.
"""
