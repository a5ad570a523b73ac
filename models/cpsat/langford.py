"""Langford pairings for CP-SAT: one variable per pair, whose value is its first slot."""

from itertools import compress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar

from .._langford import sequence, starts
from ._common import BARE, Decode, Settings, impossible


def model(n: int) -> tuple[CpModel, list[IntVar], Decode]:
    """The textbook model: all 2n slots differ."""
    choices = starts(n)
    if not all(choices.values()):
        return *impossible(), tuple
    pairs = CpModel()
    first = [pairs.new_int_var(0, slots[-1], f"pair {k}") for k, slots in choices.items()]
    pairs.add_all_different(*first, *(start + k + 1 for k, start in enumerate(first, 1)))
    return pairs, first, sequence


def tuned(n: int) -> tuple[CpModel, list[IntVar], Decode, Settings]:
    """An exact cover in Booleans, searched from the widest pair.

    With a Boolean for each pair and start, the solver also sees when a slot has only one way left
    to be filled. The search keeps to one order and does no work but propagation.
    """
    pairs = CpModel()
    places = [(k, start) for k, slots in starts(n).items() for start in slots]
    used = [pairs.new_bool_var(f"pair {k} at {start}") for k, start in places]
    of_pair: list[list[IntVar]] = [[] for _ in range(n)]
    in_slot: list[list[IntVar]] = [[] for _ in range(2 * n)]
    for (k, start), place in zip(places, used, strict=True):
        for rivals in (of_pair[k - 1], in_slot[start], in_slot[start + k + 1]):
            rivals.append(place)
    for rivals in of_pair + in_slot:
        pairs.add_exactly_one(rivals)
    pairs.add_decision_strategy(used[::-1], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    return (
        pairs,
        used,
        lambda flags: sequence(tuple(start for _, start in compress(places, flags))),
        BARE | {"search_branching": cp_model.FIXED_SEARCH},
    )
