"""Models for python-constraint.

A builder returns `(problem, variables)`, and the variables' values are the solution. It may
append a function that turns those values into the solution. The library cannot optimise, so a
builder for `best` takes `beat`, the solution to improve on, and is called until none is left.
"""
