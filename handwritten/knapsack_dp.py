"""The 0/1 knapsack by dynamic programming, with no table by capacity.

A *packing* of the items seen so far is *dominated* when another weighs no more and is worth no
less: whatever completes the one completes the other. Only the rest are kept (the method of
Nemhauser and Ullmann). They never outnumber the cells of a table's row, and are often far fewer.
"""

from collections.abc import Iterator, Sequence

from .template import Solution

_Packing = tuple[int, int, int]  # weight, value, and a bit for each item taken


def dp(values: Sequence[int], weights: Sequence[int], capacity: int) -> Iterator[Solution]:
    """Dynamic programming over the packings that no other dominates."""
    packings: list[_Packing] = [(0, 0, 0)]
    for item, (value, weight) in enumerate(zip(values, weights, strict=True)):
        bit, room = 1 << item, capacity - weight
        grown = [(w + weight, v + value, taken | bit) for w, v, taken in packings if w <= room]
        packings = _undominated(packings + grown)
    _, _, taken = packings[-1]
    yield tuple(taken >> item & 1 for item in range(len(values)))


def _undominated(packings: list[_Packing]) -> list[_Packing]:
    """Keep the packings that no other dominates. They come in order of weight and of value."""
    kept: list[_Packing] = []
    last_weight = last_value = -1
    for packing in sorted(packings):  # two sorted runs, which Python merges in linear time
        weight, value, _ = packing
        if value > last_value:
            if weight == last_weight:
                kept.pop()
            kept.append(packing)
            last_weight, last_value = weight, value
    return kept
