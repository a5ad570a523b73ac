"""`plain` against brute force, and `callback` against `recursive`: solutions, order and nodes."""

from functools import partial
from itertools import combinations, pairwise, product
from random import Random

import pytest

from cpcompare.handwritten import coloring, gridwalk, queens, sudoku


def trace(search):
    """The solutions in order, with None wherever a node was visited."""
    events = []
    for solution in search(visit=lambda: events.append(None)):
        events.append(solution)
    return events


def solutions(events):
    return [event for event in events if event is not None]


@pytest.mark.parametrize(
    ("module", "instance"),
    [(queens, {"n": n}) for n in range(8)]
    + [(gridwalk, {"n": n, "moves": moves}) for n in (0, 1, 5) for moves in ("E", "ENW", "ENSW")],
)
def test_callback_searches_the_same_tree_in_the_same_order(module, instance):
    events = []
    module.callback(**instance, found=events.append, visit=lambda: events.append(None))
    assert events == trace(partial(module.recursive, **instance))


@pytest.mark.parametrize("answer", [True, False])
@pytest.mark.parametrize(
    ("search", "published"),
    [(partial(queens.callback, 8), 92), (partial(gridwalk.callback, 5, "ENSW"), 284)],
)
def test_callback_ignores_what_found_returns(search, published, answer):
    seen = set()

    def found(solution):
        seen.add(solution)
        return answer

    assert search(found) is None
    assert len(seen) == published


def test_an_exception_stops_callback():
    def found(solution):
        raise LookupError(solution)

    with pytest.raises(LookupError, match="1, 3, 0, 2"):
        queens.callback(4, found)


def random_graph(seed):
    random = Random(seed)
    n, density = seed % 7, random.random()
    edges = [pair for pair in combinations(range(n), 2) if random.random() < density]
    return n, [tuple(random.sample(edge, 2)) for edge in edges]


def proper_prefixes(length, edges, colors):
    inside = [edge for edge in edges if max(edge) < length]
    prefixes = product(range(colors), repeat=length)
    return [prefix for prefix in prefixes if all(prefix[a] != prefix[b] for a, b in inside)]


@pytest.mark.parametrize("seed", range(21))
def test_plain_coloring_visits_each_proper_prefix(seed):
    n, edges = random_graph(seed)
    for colors in range(4):
        events = trace(partial(coloring.plain, n, edges, colors, False))
        levels = [proper_prefixes(length, edges, colors) for length in range(n + 1)]
        assert solutions(events) == levels[-1]
        assert events.count(None) == sum(map(len, levels))


@pytest.mark.parametrize("seed", range(21))
def test_plain_coloring_ends_at_the_fewest_colours(seed):
    n, edges = random_graph(seed)
    fewest = next(colors for colors in range(n + 1) if proper_prefixes(n, edges, colors))
    found = list(coloring.plain(n, edges, n, True))
    assert all(painted[a] != painted[b] for painted in found for a, b in edges)
    assert len(set(found[-1])) == fewest
    if fewest:
        assert list(coloring.plain(n, edges, fewest - 1, True)) == []


def test_plain_coloring_improves_strictly_where_greed_is_bad():
    """In a crown graph so numbered, the first colouring has one colour for each pair."""
    crown = [(2 * i, 2 * j + 1) for i in range(4) for j in range(4) if i != j]
    used = [len(set(painted)) for painted in coloring.plain(8, crown, 8, True)]
    assert (used[0], used[-1]) == (4, 2)
    assert all(before > after for before, after in pairwise(used))


def test_plain_coloring_counts_the_nodes_that_it_cuts():
    """The path 0-1-2 has the nodes (), 0, 01, 010 and 012, of which the last is cut."""
    events = trace(partial(coloring.plain, 3, [(0, 1), (1, 2)], 3, True))
    assert events == [None, None, None, None, (0, 1, 0), None]


def obeys_the_rules(grid, box):
    height, width = box
    seen = []
    for cell, value in enumerate(grid):
        row, column = divmod(cell, height * width)
        if value:
            seen += [("row", row, value), ("column", column, value)]
            seen += [("box", row // height, column // width, value)]
    return len(seen) == len(set(seen))


def puzzle(box, blanks, seed):
    """A patterned full grid, with some cells rubbed out."""
    height, width = box
    side = height * width
    grid = [
        (row % height * width + row // height + column) % side + 1
        for row in range(side)
        for column in range(side)
    ]
    for cell in Random(seed).sample(range(side * side), blanks):
        grid[cell] = 0
    return grid


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("box", "blanks"),
    [
        ((2, 2), 0),
        ((2, 2), 13),
        ((2, 3), 24),
        ((3, 2), 24),
        ((3, 3), 35),
        ((3, 4), 30),
        ((4, 4), 30),
    ],
)
def test_plain_sudoku_visits_each_legal_filling_of_the_first_blanks(box, blanks, seed):
    grid = puzzle(box, blanks, seed)
    values = range(1, box[0] * box[1] + 1)
    level, nodes = [tuple(grid)], 1
    for cell in (cell for cell, given in enumerate(grid) if not given):
        filled = ((*old[:cell], value, *old[cell + 1 :]) for old in level for value in values)
        level = [new for new in filled if obeys_the_rules(new, box)]
        nodes += len(level)
    events = trace(partial(sudoku.plain, grid, box))
    assert level
    assert solutions(events) == level == sorted(sudoku.recursive(grid, box))
    assert events.count(None) == nodes
    assert grid == puzzle(box, blanks, seed)


def test_plain_sudoku_finds_the_288_grids_of_side_four():
    assert len(set(sudoku.plain([0] * 16, (2, 2)))) == 288


@pytest.mark.parametrize("other", [3, 12, 5], ids=["row", "column", "box"])
def test_clashing_givens_leave_only_the_root(other):
    grid = [1 if cell in (0, other) else 0 for cell in range(16)]
    assert trace(partial(sudoku.plain, grid, (2, 2))) == [None]


def test_a_full_grid_that_breaks_a_rule_is_no_solution():
    assert list(sudoku.plain([1, 2, 3, 4] * 4, (2, 2))) == []
