import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.sudoku.reader import read_puzzles
from cpcompare.readers.source import Source

GRID = (1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 4)
LINE = "12" + "." * 78 + "9"


def read(text):
    return read_puzzles(Source("s", text))


@pytest.mark.parametrize(
    "text",
    [
        "1........3.....4",
        "1000000003000004 easy\n",
        "Grid 01\n1000\n0000\n0300\n0004",
        "4\n1 0 0 0\n0 0 0 0\n\n0 3 0 0\n0 0 0 4\n",
        "1---\n----\n-3--\n---4\n",
        "1x|xx\nxx|xx\n--+--\nx3|xx\nxx|x4\n",
        "┌──┬──┐\n│1.│..│\n│..│..│\n├──┼──┤\n│.3│..│\n│..│.4│\n└──┴──┘\n",
        "| 1 |   ||   |   |\n|   |   ||   |   |\n|   | 3 ||   |   |\n|   |   ||   | 4 |\n",
        "1,,,\n,,,\n,3,,\n,,,4\n,,,\n",
        "1;;;;\n;;;;\n;3;;;\n;;;4;\n",
        "1\t\t\t\n\t\t\t\n\t3\t\t\n\t\t\t4\n",
        "A,B,C,D\n1,0,0,0\n0,0,0,0\n,,,\n0,3.0,0,0\n0,0,0,4\n",
        "[[1,0,0,0],\n [0,0,0,0],\n [0,3,0,0],\n [0,0,0,4]]\n",
        "id,solution,puzzle\n1,1234341221434321,1000000003000004\n",
        "1234341221434321,1000000003000004\n",
        "#D 1234\n[Puzzle]\n1...\n....\n.3..\n...4\n[State]\n12..\n....\n.3..\n...4\n",
    ],
)
def test_each_form_gives_the_same_grid_without_a_warning(text):
    [puzzle] = read(text)
    assert (puzzle.grid, puzzle.box, puzzle.warnings) == (GRID, (2, 2), ())


@given(st.sampled_from([4, 6, 8, 9, 12, 16]), st.randoms(use_true_random=True), st.integers(1, 3))
def test_any_puzzles_survive_each_format(side, random, count):
    grids = [
        (side, 0, 0, *random.choices([0] * side + [*range(1, side + 1)], k=side * side - 3))
        for _ in range(count)
    ]

    def written(symbols, gap, width):
        rows = (grid[i : i + width] for grid in grids for i in range(0, len(grid), width))
        return "\n".join(gap.join(symbols[value] for value in row) for row in rows)

    numbers = [str(value) for value in range(17)]
    for text in (
        written(".123456789ABCDEFG", "", side * side),
        written("0123456789abcdefg", "", side),
        written("_123456789ABCDEFG", " ", side),
        written(numbers, " ", side),
        written(numbers, ",", side * side),
        written(["", *numbers[1:]], ";", side),
    ):
        assert [puzzle.grid for puzzle in read(text)] == grids, text


def test_zero_is_a_value_in_hexadecimal_when_something_else_is_blank():
    [puzzle] = read("0F" + "-" * 14 + "\n" + ("-" * 16 + "\n") * 15)
    assert (puzzle.grid[:3], "".join(puzzle.symbols)) == ((1, 16, 0), "0123456789ABCDEF")


def test_letters_may_be_the_symbols():
    [puzzle] = read("AP" + "." * 254)
    assert puzzle.grid[:3] == (1, 16, 0)
    assert len(read(("M" + "*" * 15 + "\n" + ("*" * 16 + "\n") * 15) * 2)) == 2


def test_drawn_boxes_decide_their_shape_and_undrawn_ones_get_a_warning():
    [tall], [wide], [usual] = read("12|..|..\n" * 6), read("12. ...\n" * 6), read("12....\n" * 6)
    assert (tall.box, wide.box, usual.box) == ((3, 2), (2, 3), (2, 3))
    assert not tall.warnings
    assert "2 rows by 3 columns" in usual.warnings[0]


def test_clashing_givens_are_read_as_they_stand():
    assert read("11" + "." * 79)[0].grid[:3] == (1, 1, 0)


def test_titles_and_stated_counts_are_kept():
    assert [p.stated_count for p in read(f"2\n{LINE}:0\n{LINE}:12\n")] == [0, 12]
    grid = "1...\n" * 4
    assert [p.title for p in read(f"Monday\n{grid}Tuesday\n{grid}")] == ["Monday", "Tuesday"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{LINE}\n{LINE[:-1]}\n", "line 2: .* has 80 cells"),
        (f"{LINE}\n{LINE[:-1]}o\n", "line 2: 'O' is not a cell"),
        (f"3\n{LINE}\n{LINE}\n", "line 1: this line promises 3 puzzles"),
        (f"{LINE},{LINE}\n", "line 1: two fields could be the puzzle"),
        (f"{'1' * 79},{'1' * 81}\n", "line 1: one field has 81 cells, but another has 79"),
        (f"puzzle,solution\n123,{'1' * 81}\n", "line 2: the puzzle has 3 cells"),
        (f"8.02E+80,{'1' * 81}\n", "line 1: a spreadsheet has rounded"),
        ("1...\n..2.\n.3..\n", "line 3: .* has 3 of its 4 rows"),
        ("1...\n..2\n.3..\n...4\n", "line 2: 3 cells"),
        ("1...\n..5.\n.3..\n...4\n", "line 2: '5' is not a cell of a 4x4"),
        ("1,0,0,0\n0,n/a,0,0\n0,0,0,0\n0,0,0,0\n", "line 2: 'N/A' is not a cell"),
        ("." * 625, "beyond the limit of 16x16"),
        ("Nothing here\n", "no sudoku"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


NINE = tuple(1 + cell % 9 if cell % 4 == 0 and cell // 9 != 4 else 0 for cell in range(81))


def nine(blank, gap, width=9):
    cells = [str(value or blank) for value in NINE]
    return "".join(gap.join(cells[i : i + width]) + "\n" for i in range(0, 81, width))


@pytest.mark.parametrize(
    "text",
    [
        *(nine(blank, gap) for blank in ("-1", "-1.0", "None", "nan", "NA") for gap in (" ", ",")),
        *(nine(blank, gap) for blank in "o#@\u25a1\u2022" for gap in ("", " ")),
        nine("-1", ", ", 81),
        nine("o", "", 81),
        "Sudoku of 2027-01-05\n" + nine("-1", "\t"),
        "# Puzzle 1\n[[" + nine("null", ", ").strip().replace("\n", "],\n [") + "]]",
    ],
)
def test_any_one_sign_may_mark_the_blanks(text):
    [puzzle] = read(text)
    assert (puzzle.grid, ["is read as a blank" in said for said in puzzle.warnings]) == (
        NINE,
        [True],
    )


def test_minus_one_beside_0_is_refused_since_the_values_may_count_from_0():
    with pytest.raises(InputError, match="both '-1' and 0 could be the blank"):
        read("0 -1 -1 -1\n-1 1 -1 -1\n-1 2 -1 -1\n-1 -1 -1 3\n")


@pytest.mark.parametrize(
    "title",
    [
        "Tue 2027-01-05",
        "2027-01-05",
        "05.01.2027",
        "5/1/2027",
        "No. 123456",
        "Day 123456",
        "20270105",
        "2027-01-05 9:30:00",
    ],
)
@pytest.mark.parametrize("grid", [nine(0, " "), nine(".", ""), nine("-", ""), nine("", ",")])
def test_a_title_of_digits_is_no_row(title, grid):
    puzzles = read(f"Sudokus\n{title}\n{grid}\n{title}\n{grid}")
    assert [(puzzle.title, puzzle.grid) for puzzle in puzzles] == [(title, NINE)] * 2


def test_a_title_of_digits_may_stand_above_a_line_and_gets_a_warning():
    [puzzle] = read(f"2027-01-05\n{LINE}\n")
    assert "line 1: '2027-01-05' is taken for a title" in puzzle.warnings[0]


def test_a_spoilt_first_row_is_no_title_and_a_grid_may_follow_one_of_another_size():
    with pytest.raises(InputError, match="cells"):
        read("7" + nine(0, ""))
    assert [len(puzzle.grid) for puzzle in read(nine(0, "") + "1000\n" * 4)] == [81, 16]


def test_a_sign_that_adorns_the_titles_is_no_blank():
    [puzzle] = read_puzzles(Source("f", "~~~ 1 ~~~\n1000020003000004\n"))
    assert (puzzle.grid[:6], puzzle.warnings) == ((1, 0, 0, 0, 0, 2), ())
