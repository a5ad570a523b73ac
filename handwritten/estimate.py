"""Estimate the size of a search tree without searching it, by Knuth's random probes (1975).

A *probe* walks down from the root, to a random child each time. If the nodes on its way had 4,
2 and 3 children, it supposes that all nodes do: 1 + 4 + 4*2 + 4*2*3 nodes. One probe may be far
out, but the mean over all probes is exact: a node that is reached once in k probes counts as k.
"""

from math import inf
from random import Random

from .template import Searchable, Tree, Visit, as_tree


def probe(
    tree: Tree | Searchable, random: Random, beat: float = inf, visit: Visit = None
) -> tuple[int, int]:
    """Guess the numbers of nodes and of solutions, and leave the tree where it stood.

    In a tree with bounds, a node is cut unless its bound is under `beat`.
    """
    tree = as_tree(tree)
    start = tuple(tree.prefix)
    width = 1  # the supposed number of nodes on this level
    nodes = solutions = 0
    while True:
        if visit:
            visit()
        nodes += width
        bound = tree.bound()
        if bound is not None and bound >= beat:
            break
        if tree.solution() is not None:
            solutions = width
            break
        children = [choice for choice in tree.candidates() if tree.accepts(choice)]
        if not children:
            break
        width *= len(children)
        tree.choose(random.choice(children))
    tree.move_to(start)
    return nodes, solutions
