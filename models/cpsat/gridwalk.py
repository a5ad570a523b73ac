"""The self-avoiding walk for CP-SAT: a variable for each step, and one for each position.

A position (x, y) is the one number x + y * (2n + 1), so that a step is an addition.
"""

from ortools.sat.python.cp_model import CpModel, Domain, IntVar


def model(n: int, moves: str = "ENW") -> tuple[CpModel, list[IntVar]]:
    """The textbook model: each position is a step from the last, and all differ."""
    walk = CpModel()
    width = 2 * n + 1
    shifts = (1, width, -width, -1)  # east, north, south, west
    allowed = ["ENSW".index(letter) for letter in moves]

    steps = []
    positions = [walk.new_constant(0)]
    for i in range(1, n + 1):
        step = walk.new_int_var_from_domain(Domain.from_values(allowed), f"step {i}")
        shift = walk.new_int_var(-width, width, f"shift {i}")
        position = walk.new_int_var(-i * width, i * width, f"position {i}")
        # The steps fix every other variable. A free one would repeat each walk.
        walk.add_allowed_assignments([step, shift], [(way, shifts[way]) for way in allowed])
        walk.add(position == positions[-1] + shift)
        steps.append(step)
        positions.append(position)
    walk.add_all_different(positions)
    return walk, steps
