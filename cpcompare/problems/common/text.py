"""Pieces of drawings and checkers that several problems use."""

from collections.abc import Iterable

from cpcompare.core.values import Instance, Solution, unscaled
from cpcompare.core.wording import digits

_WIDTH = 100


def one_line(solution: Solution, instance: Instance) -> str:
    """The style that shows a solution as the solvers give it."""
    return " ".join(map(str, solution))


def by_name(solution: Solution, instance: Instance) -> str:
    """The style that names each vertex or city as the user did."""
    return " ".join(instance.view["names"][vertex] for vertex in solution)


def in_decimals(number: int, decimals: int) -> str:
    """Write a solver's integer as the user's number."""
    return digits(unscaled(number, decimals))


def wrapped(first: str, pieces: Iterable[str]) -> str:
    """Join pieces by spaces, going on to an indented line between pieces and never inside one."""
    lines = [first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) >= _WIDTH:
            lines.append(" ")
        lines[-1] += f" {piece}"
    return "\n".join(lines)


def first_outside(solution: Solution, allowed: range) -> int | None:
    """The first position that holds anything but an integer in the range."""
    for position, value in enumerate(solution):
        if type(value) is not int or value not in allowed:
            return position
    return None
