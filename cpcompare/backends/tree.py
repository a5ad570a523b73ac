"""A class that describes a state-space tree, searched by handwritten/template.py."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from cpcompare.backends.plain import Stream
from cpcompare.core.bundled import template
from cpcompare.core.solver import Backend, Driver
from cpcompare.core.values import Mode, Solution


class TreeSearch(Backend):
    """Runs a tree's class through the template. Each subclass takes the nodes in one order."""

    search: ClassVar[Callable[[template.Tree, template.Watch], Iterator[Solution]]]

    def tree(self, args: Mapping[str, Any]) -> template.Tree:
        """The tree of one instance, standing at its root."""
        return template.as_tree(self.function(**args))

    def start(self, args: Mapping[str, Any], seed: int = 0, counting: bool = False) -> Driver:
        if not counting:
            return self.stream(type(self).search(self.tree(args), None))
        nodes = itertools.count()
        driver = self.visiting(args, nodes.__next__)
        driver.counters = self.so_far = lambda: {"nodes": next(nodes)}
        return driver

    def visiting(self, args: Mapping[str, Any], visit: Callable[[], object]) -> Driver:
        """A search that calls `visit` at each node."""
        search, node = type(self).search, template.Event.NODE
        return self.stream(search(self.tree(args), lambda event, _: event is node and visit()))

    def stream(self, solutions: Iterator[Solution]) -> Driver:
        return Stream(solutions)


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
