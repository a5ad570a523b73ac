"""Cut a state-space tree into subtrees that between them hold every solution exactly once.

Checkpoints number their records by this split: a change to it makes older ones unusable.
"""

from collections import deque

from cpcompare.core.bundled import template

Prefix = tuple[int, ...]

PARTS = 4096  # enough to keep a few hundred cores busy to the end
_STEPS = 1_000_000  # candidates tried plus choices copied; a clock would not be repeatable
_WIDEST = 65_536  # a node with more candidates than this is left whole


def prefixes(tree: template.Tree, wanted: int = PARTS) -> list[Prefix]:
    """Replace the shallowest node by its children until there are enough, or it takes too long.

    A solution has no children, so it stays as a part of its own. A dead end disappears.
    """
    whole: list[Prefix] = []
    frontier: deque[Prefix] = deque([tuple(tree.prefix)])  # a tree may begin with a choice made
    steps = 0
    while frontier and len(whole) + len(frontier) < wanted and steps < _STEPS:
        prefix = frontier.popleft()
        go_to(tree, prefix)
        tried, accepted = _choices(tree, min(_WIDEST, _STEPS // (len(prefix) + 1)))
        steps += tried + len(prefix) * (len(accepted or ()) + 1)
        if accepted is None:
            whole.append(prefix)
        else:
            frontier.extend((*prefix, choice) for choice in accepted)
    return whole + list(frontier)


def go_to(tree: template.Tree, prefix: Prefix) -> None:
    """Move to a node. Refuse a tree that would miscount: one with a stale `prefix`, or a bound."""
    tree.move_to(prefix)
    if tuple(tree.prefix) != prefix:
        raise NotImplementedError("its `choose` must append to self.prefix, and `undo` pop from it")
    if tree.bound() is not None:
        raise NotImplementedError("its Tree has a `bound`, so it skips solutions")


def _choices(tree: template.Tree, most: int) -> tuple[int, list[int] | None]:
    """How many candidates were tried, and those accepted: None if the node must stay whole."""
    if tree.solution() is not None:
        return 0, None
    tried, accepted = 0, []
    for choice in tree.candidates():
        if (tried := tried + 1) > most:
            return tried, None
        if tree.accepts(choice):
            accepted.append(choice)
    return tried, accepted
