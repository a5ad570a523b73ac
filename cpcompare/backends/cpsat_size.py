"""Finds whether a CP-SAT model's numbers are too large for its presolve to be trusted.

Presolve loses solutions once a sum can pass about 2^31, even if each factor is small.
`python -m benchmarks presolve` measures where that begins.
"""

import re
from typing import Any

LARGE = 10**8
_INFINITE = 2**62  # from here on, a constraint's bound stands for none

# The model is read as text, where every kind of constraint writes its sums in the same way.
_VARIABLE = re.compile(r"^variables \{\n(?:  name: .*\n)?((?:  domain: .*\n)*)", re.MULTILINE)
_SUM = re.compile(
    r"(vars: .*\n(?: +vars: .*\n)*+)(?: +(?:offset|scaling_factor): .*\n)*((?: +coeffs: .*\n)*+)"
)
_CONSTANT = re.compile(r" (?:domain|offset|values|m\w+_level): -?(\d{9,})\n")


def has_large_numbers(model: Any) -> bool:
    """Whether any constant, or the terms of any sum taken together, can reach LARGE."""
    if model.proto.has_floating_point_objective():  # the library scales it up to large integers
        return True
    text = str(model.proto)
    if any(LARGE <= int(found[1]) < _INFINITE for found in _CONSTANT.finditer(text)):
        return True
    reach = [
        max(map(abs, map(int, domain.split()[1::2])), default=0)
        for domain in _VARIABLE.findall(text)
    ]
    if max(reach, default=0) >= LARGE:
        return True
    for found in _SUM.finditer(text):
        terms = zip(found[1].split()[1::2], found[2].split()[1::2], strict=False)
        sizes = (abs(int(factor)) * _reach_of(int(index), reach) for index, factor in terms)
        if sum(sizes) >= LARGE:
            return True
    return False


def _reach_of(index: int, reach: list[int]) -> int:
    """A negative index is a negated variable. One past the end is for the library to refuse."""
    index = max(index, ~index)
    return reach[index] if index < len(reach) else 0
