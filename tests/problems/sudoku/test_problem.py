from itertools import permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cpcompare.core.selection import select
from cpcompare.core.values import Instance
from cpcompare.problems.sudoku import PROBLEM
from tests.support.problem_checks import JUNK, assert_all_find, instance_of
from tests.support.solving import nodes, solutions

# Every full 4x4 grid: two bands whose boxes are right, with no repeat in a column.
BANDS = [
    top + bottom
    for top, bottom in product(permutations((1, 2, 3, 4)), repeat=2)
    if set(top[:2]).isdisjoint(bottom[:2])
]
GRIDS = [
    upper + lower
    for upper, lower in product(BANDS, repeat=2)
    if all(len(set((upper + lower)[column::4])) == 4 for column in range(4))
]
FULL = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
SIX = tuple(map(int, "123456456123231564564231312645645312"))


@pytest.fixture
def puzzle(tmp_path):
    def read(text):
        (file := tmp_path / "puzzle.txt").write_text(text)
        return instance_of("sudoku", input=file)

    return read


@settings(max_examples=25)
@given(st.dictionaries(st.integers(0, 15), st.integers(1, 4), min_size=1, max_size=5))
@example({})
@example(dict(enumerate(FULL)))
@example(dict.fromkeys(range(16), 1))  # full, but wrong
@example({0: 1, 5: 1})  # a clash in a box alone
@example({1: 1, 2: 2, 4: 3, 8: 4})  # no clash, but the first cell's domain is empty
def test_every_solver_equals_brute_force(givens):
    expected = [full for full in GRIDS if all(full[cell] == givens[cell] for cell in givens)]
    grid = tuple(givens.get(cell, 0) for cell in range(16))
    assert_all_find("sudoku", expected, grid=grid, box=(2, 2))


def test_boxes_need_not_be_square():
    grid = (0,) * 12 + SIX[12:]
    columns = ((SIX[column], SIX[column + 6]) for column in range(6))
    tops = (sum(zip(*pairs, strict=True), ()) for pairs in product(*map(permutations, columns)))
    expected = [top + SIX[12:] for top in tops if len(set(top[:6])) == 6]
    assert len(expected) == 8
    assert_all_find("sudoku", expected, grid=grid, box=(2, 3))
    assert_all_find("sudoku", [], grid=grid, box=(3, 2))


def test_the_default_puzzle_has_one_solution():
    instance = instance_of("sudoku")
    [solution] = solutions("sudoku", "cpsat", "count", **instance.args)
    assert PROBLEM.check(solution, instance) is None
    assert_all_find("sudoku", [solution], **instance.args)


def test_the_search_starts_at_a_hidden_single():
    from cpcompare.handwritten.sudoku import Sudoku

    # The 1s in row 1 and column 3 leave row 2 one place for a 1, in a cell with four options.
    tree = Sudoku([1 if cell in (0, 14) else 0 for cell in range(16)], (2, 2))
    assert (tree.variable(), list(tree.candidates())) == (7, [1])


def test_a_value_with_no_place_ends_the_search_at_once():
    grid = [{0: 1, 14: 1, 7: 2}.get(cell, 0) for cell in range(16)]
    assert nodes("sudoku", "recursive", "count", grid=grid, box=(2, 2)) == 1


def test_python_constraint_chooses_its_next_cell_as_it_goes():
    from constraint import BacktrackingSolver

    from cpcompare.models.python_constraint.sudoku import model

    puzzle, _ = model(FULL, (2, 2))
    assert type(puzzle.getSolver()) is BacktrackingSolver  # the default fixes one order


def test_clashing_givens_are_named(puzzle):
    assert puzzle(".3..\n....\n....\n.3..\n").notes == (
        "the givens clash: column 2 has 3 twice (row 1, column 2 and row 4, column 2)",
    )
    assert puzzle(".3..\n....\n....\n..3.\n").notes == ()


def test_an_empty_grid_has_the_published_count(puzzle):
    assert puzzle("....\n" * 4).published.value == len(GRIDS) == 288


def test_a_count_in_the_file_is_a_published_value(puzzle):
    line = "".join(map(str, instance_of("sudoku").args["grid"])).replace("0", ".")
    published = puzzle(f"{line}:7\n").published
    assert (published.value, published.source) == (7, "the file puzzle.txt")


def lettered(grid=(0,) * 16, box=(2, 2), symbols="ABCD"):
    return Instance("", {}, {"grid": grid, "box": box}, view={"symbols": tuple(symbols)})


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        (FULL[1:], "15 cells, not 16"),
        ((*FULL[:-1], 0), "row 4, column 4 holds 0"),
        (FULL[4:8] + FULL[:4] + FULL[8:], "row 1, column 1 holds C, but the puzzle gives A"),
        ((*FULL[:-1], 2), "row 4 has B twice"),
        (FULL[:8] * 2, "column 1 has A twice"),
        ((1, 2, 3, 4, 2, 3, 4, 1, 3, 4, 1, 2, 4, 1, 2, 3), "box 1 has B twice"),
    ],
)
def test_checker_names_the_broken_rule_in_the_users_symbols(solution, rule):
    assert rule in PROBLEM.check(solution, lettered((1,) + (0,) * 15))


@given(JUNK)
def test_checker_takes_any_tuple(junk):
    assert PROBLEM.check((junk,) * 16, lettered())


def test_drawings_use_the_users_symbols_and_boxes():
    instance = lettered(box=(2, 3), symbols="ABCDEF")
    assert PROBLEM.draw(SIX, instance).splitlines()[:4] == [
        "A B C | D E F",
        "D E F | A B C",
        "------+------",
        "B C A | E F D",
    ]
    assert PROBLEM.styles["line"](FULL, lettered()) == "ABCDCDABBADCDCBA"
    assert PROBLEM.styles["line"](FULL, lettered(symbols=["8", "9", "10", "11"]))[:9] == "8,9,10,11"


def test_puzzles_with_none_or_many_solutions_have_the_counts_in_their_file(shared):
    file = shared / "data/files/sudoku/tdoku_test_puzzles"
    for instance in select(PROBLEM, {"input": file}).instances:
        found = solutions("sudoku", "stack", "count", **instance.args)
        assert len(found) == instance.published.value
