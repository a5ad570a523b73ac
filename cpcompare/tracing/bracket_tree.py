"""Read a tree that is written as nested brackets: A(B(D,E),C(F,G))."""

import re

from cpcompare.core.errors import InputError

_TOKEN = re.compile(r"""(?P<mark>[(),])|(?P<name>"[^"]+"|[^\s(),"]+)|(?P<stray>\S)""")


def parse_tree(text: str) -> tuple[list[str], list[list[int]]]:
    """The names, in the order written, and each one's children. Names may repeat."""
    names: list[str] = []
    children: list[list[int]] = []
    unclosed: list[tuple[int, int]] = []  # each parent, and the place of its bracket
    previous = "("
    for token in _TOKEN.finditer(text):
        kind, place = token["mark"] or token.lastgroup, token.start() + 1
        allowed = _after(previous, bool(unclosed))
        if kind not in allowed:
            expected = " or ".join("a name" if want == "name" else repr(want) for want in allowed)
            found = f"{token[0][:20]!r} at character {place:,}"
            hint = ": put a name with spaces in double quotes" if kind == previous == "name" else ""
            raise InputError(f"the tree has {found}, where {expected or 'the end'} should be{hint}")
        if kind == "name":
            if unclosed:
                children[unclosed[-1][0]].append(len(names))
            names.append(token[0].strip('"'))
            children.append([])
        elif kind == "(":
            unclosed.append((len(names) - 1, place))
        elif kind == ")":
            unclosed.pop()
        previous = kind
    if unclosed:
        raise InputError(f"the tree's '(' at character {unclosed[-1][1]:,} is never closed")
    if not names:
        raise InputError('the tree is empty: write one such as "A(B,C)"')
    return names, children


def _after(previous: str, nested: bool) -> tuple[str, ...]:
    """The tokens that may come next."""
    if previous in ("(", ","):
        return ("name",)
    closing = (",", ")") if nested else ()
    return ("(", *closing) if previous == "name" else closing
