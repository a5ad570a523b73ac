"""A class that describes a state-space tree, searched by handwritten/template.py."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from cpcompare.backends.plain import Stream
from cpcompare.core.bundled import template
from cpcompare.core.solutions import Mode, Solution
from cpcompare.core.solver import Backend, Driver


class TreeSearch(Backend):
    """Each subclass takes the nodes in one order."""

    search: ClassVar[Callable[[template.Tree, template.Watch], Iterator[Solution]]]

    def tree(self, args: Mapping[str, Any]) -> template.Tree:
        """The tree of one instance, standing at its root."""
        return template.as_tree(self.function(**args))

    def start(self, args: Mapping[str, Any], seed: int = 0, counting: bool = False) -> Driver:
        search, tree = type(self).search, self.tree(args)
        if not counting:
            return Stream(search(tree, None))
        nodes, node = itertools.count(), template.Event.NODE
        driver = Stream(search(tree, lambda event, _: event is node and next(nodes)))
        driver.counters = lambda: {"nodes": next(nodes)}
        return driver


class DepthFirst(TreeSearch):
    engine = "handwritten.template:depth_first"
    search = template.depth_first


class BreadthFirst(TreeSearch):
    engine = "handwritten.template:breadth_first"
    search = template.breadth_first


class BestFirst(TreeSearch):
    engine = "handwritten.template:best_first"
    search = template.best_first
    modes = (Mode.BEST,)
