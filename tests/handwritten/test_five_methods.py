"""The template and the probe take any object with the five methods, and treat it as a Tree."""

from itertools import permutations
from random import Random

import pytest

from cpcompare.handwritten.estimate import probe
from cpcompare.handwritten.template import Tree, as_tree, best_first, breadth_first, depth_first

COSTS = [[3, 4, 9, 8], [1, 7, 6, 9], [8, 2, 5, 7], [9, 6, 1, 8]]  # by place, then item
ORDERS = list(permutations(range(4)))


def cost(order):
    return sum(COSTS[place][item] for place, item in enumerate(order))


class Orders:
    """The permutations of four items, with the five methods and no more."""

    def __init__(self):
        self.items = []

    def candidates(self):
        return range(4)

    def accepts(self, item):
        return item not in self.items

    def choose(self, item):
        self.items.append(item)

    def undo(self):
        self.items.pop()

    def solution(self):
        return tuple(self.items) if len(self.items) == 4 else None


class Cheapest(Orders):
    def bound(self):
        return cost(self.items)


class SelfMoving(Cheapest):
    """No Tree, but with a prefix and a `move_to` of its own. Each move makes a new list."""

    moves = 0

    @property
    def prefix(self):
        return self.items

    def move_to(self, prefix):
        self.items = list(prefix)
        self.moves += 1


def with_base(kind):
    class Based(kind, Tree):
        def __init__(self):
            self.items = self.prefix = []

    return Based()


each_search = pytest.mark.parametrize("search", [depth_first, breadth_first, best_first])


@each_search
def test_five_methods_give_every_solution(search):
    assert sorted(search(Orders())) == ORDERS


@each_search
@pytest.mark.parametrize("kind", [Cheapest, SelfMoving])
def test_a_bound_gives_ever_better_solutions(search, kind):
    costs = [cost(order) for order in search(kind())]
    assert costs == sorted(set(costs), reverse=True)
    assert costs[-1] == min(map(cost, ORDERS))


@each_search
@pytest.mark.parametrize("kind", [Orders, Cheapest])
def test_the_search_is_the_same_with_and_without_the_base(search, kind):
    def events(tree):
        seen = []
        list(search(tree, lambda event, choice: seen.append((event, choice, tuple(tree.items)))))
        return seen

    assert events(kind()) == events(with_base(kind))


def test_a_probe_is_exact_on_a_regular_tree_and_returns_to_its_start():
    orders = Orders()
    assert probe(orders, Random(0)) == (1 + 4 + 12 + 24 + 24, 24)
    orders.choose(2)
    assert probe(orders, Random(0)) == (1 + 3 + 6 + 6, 6)
    assert orders.items == [2]


def test_a_probe_stops_at_a_bound():
    assert probe(Cheapest(), Random(0), beat=1) == (1 + 4, 0)


@each_search
def test_the_search_stays_below_the_node_where_the_object_stands(search):
    orders = Orders()
    orders.choose(2)
    assert sorted(search(orders)) == [order for order in ORDERS if order[0] == 2]


@each_search
def test_attributes_that_only_share_a_name_are_left_alone(search):
    orders = Orders()
    orders.prefix, orders.bound, orders.variable = "order-", 0, "x"
    assert sorted(search(orders)) == ORDERS
    assert (orders.prefix, as_tree(orders).variable()) == ("order-", 0)


def test_an_objects_own_prefix_and_move_to_are_used():
    inner = SelfMoving()
    inner.choose(3)
    tree = as_tree(inner)
    assert tree.prefix == [3]
    tree.move_to([1, 0])
    tree.choose(2)
    assert (tree.prefix, inner.items, inner.moves) == ([1, 0, 2], [1, 0, 2], 1)


def test_as_tree_supplies_what_is_optional():
    inner = Orders()
    tree = as_tree(inner)
    tree.move_to([3, 1, 0])
    tree.move_to([3, 2])
    assert isinstance(tree, Tree)
    assert (tree.prefix, inner.items, tree.bound(), tree.variable()) == ([3, 2], [3, 2], None, 2)
    inner.variable = lambda: 7
    assert tree.variable() == 7


def test_as_tree_returns_a_tree_unchanged():
    tree = with_base(Orders)
    assert as_tree(tree) is tree


def test_missing_methods_are_named():
    class Unfinished(Orders):
        accepts = undo = None

    with pytest.raises(TypeError, match="Unfinished cannot be searched: it lacks accepts, undo"):
        as_tree(Unfinished())
