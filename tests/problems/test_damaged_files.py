"""What holds for every reader: untidy files change nothing, and damaged ones get a message."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack.reader import read_knapsacks
from cpcompare.problems.subset_sum.reader import read_numbers
from cpcompare.problems.sudoku.reader import read_puzzles
from cpcompare.problems.tsp.reader import read_cities
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.source import Source
from tests.support.files import FORMATS, NETWORKX_HEADER, SAMPLES, outcome

READERS = {
    "exams.col": read_graph,
    "ferries.csv": read_graph,
    "sudokus.txt": read_puzzles,
    "sudoku_boxed.txt": read_puzzles,
    "invoices.txt": partial(read_numbers, target=None),
    "backpack.csv": read_knapsacks,
    "drill12.tsp": read_cities,
    "deliveries.csv": read_cities,
}
EXAMPLES = {
    name: (Path(__file__).parents[2] / "examples" / name).read_text("utf-8") for name in READERS
}


def results(reader, text):
    got = reader(Source("f", text))
    return got if isinstance(got, list) else [got]


def substance(reader, text):
    """All that was read, but for titles, warnings and the case of names."""
    got = [replace(each, warnings=()) for each in results(reader, text)]
    return repr(
        [replace(each, title="") if hasattr(each, "title") else each for each in got]
    ).lower()


def separated(text, mark):
    """Put another mark between cells. A lone cell gets one after it, as from a spreadsheet."""
    old = "," if "," in text.splitlines()[-1] else " "
    lines = []
    for line in text.splitlines():
        cells = re.findall(f'"[^"]*"|[^{old}]+', line)
        lines.append(line if line[0] == "#" else mark.join(cells if cells[1:] else [*cells, ""]))
    return "\n".join(lines) + "\n"


UNTIDY = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: text.replace("\n", "  \n\n"),
    "title": lambda text: "Week three of the course\n\n" + text.rstrip(),
    "code fence": lambda text: f"```text\n{text}```\n",
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").replace(",", ",\u00a0"),
    "semicolons": lambda text: separated(text, ";"),
    "tabs": lambda text: separated(text, "\t"),
    "padded commas": lambda text: separated(text, " , "),
    "title with a number": lambda text: "2026 exam data\n" + text,
    "title like a header": lambda text: "Type of data: values and weights from A to B\n" + text,
    "capitals": lambda text: text.replace(" .", " x").upper(),
}


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("kind", UNTIDY)
def test_untidiness_changes_nothing(name, kind):
    reader, text = READERS[name], EXAMPLES[name]
    untidy = UNTIDY[kind](text)
    assert untidy != text
    assert substance(reader, untidy) == substance(reader, text)


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        (read_graph, EXAMPLES["exams.col"]),
        (read_graph, "6 5\n0 1\n1 2\n2 3\n3 4\n4 5\n"),
        (read_graph, "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n"),
        (read_puzzles, EXAMPLES["sudoku_boxed.txt"]),
        (read_cities, EXAMPLES["drill12.tsp"]),
        (read_cities, ",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3,0\n"),
        (read_knapsacks, "3 20\n15 14\n16 17\n8 9\n"),
        (read_knapsacks, "3\n1 15 14\n2 16 17\n3 8 9\n9\n"),
        (read_knapsacks, "k\nn 2\nc 10\nz 6\ntime 0.00\n1,5,4,0\n2,6,7,1\n-----\n"),
    ],
)
def test_a_file_that_states_its_size_is_never_cut_short_in_silence(reader, text):
    whole = substance(reader, text)
    usual = set(results(reader, text)[0].warnings)
    for end in range(text.index("\n") + 1, len(text)):
        try:
            warnings = set(results(reader, text[:end])[0].warnings)
        except InputError:
            continue
        assert warnings - usual or substance(reader, text[:end]) == whole, text[:end]


PIECES = st.sampled_from(
    [
        *"0123456789 \n\n\t,;:.-+|#\"'[]()e²٣\0",
        *["1e999", "9" * 5000, "1,234", "EOF", "-1", "nan", "p edge ", "capacity", "total"],
        *["value,weight\n", "x,y\n", "from,to\n", "target: ", "DIMENSION: ", "[Puzzle]\n"],
        *[
            "{}",
            " {'a': ",
            "(0, 1)",
            " kg",
            "$",
            "%",
            "<",
            "/>",
            "&#0;",
            "graph [",
            NETWORKX_HEADER,
        ],
    ]
)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 5, 999]))
        text = text[:start] + "".join(draw(st.lists(PIECES, max_size=8))) + text[end:]
    return text


def assert_only_messages_escape(problem, text, name):
    for said in outcome(problem, text, name)[1]:
        assert re.fullmatch(r"f(, line \d+)?: .{1,400}", said)
        assert said.isprintable()


@settings(max_examples=150)
@given(damaged(["", *EXAMPLES.values()]))
def test_nothing_but_a_one_line_input_error_escapes(text):
    for problem in SAMPLES:
        assert_only_messages_escape(problem, text, None)


@pytest.mark.parametrize(("problem", "name"), FORMATS)
@settings(max_examples=25)
@given(data=st.data())
def test_nor_does_anything_else_escape_when_a_format_is_named(problem, name, data):
    text = data.draw(damaged([SAMPLES[problem][name]]))
    for forced in (None, *SAMPLES[problem]):
        assert_only_messages_escape(problem, text, forced)


def assert_clean_or_refused(problem, name, text, *, or_warned=False):
    for forced in (None, name):
        clean, usual = outcome(problem, SAMPLES[problem][name], forced)
        args, said = outcome(problem, text, forced)
        assert args in (None, clean) or (or_warned and set(said) - set(usual)), (text, forced)


@pytest.mark.parametrize(("problem", "name"), FORMATS)
@pytest.mark.parametrize("junk", ["#REF!", "NaN", "1..2", "7?", "9" * 99])
def test_a_spoilt_number_is_never_read_in_silence(problem, name, junk):
    text = SAMPLES[problem][name]
    for number in re.finditer(r"\b\d+\b", text):
        spoilt = text[: number.start()] + junk + text[number.end() :]
        assert_clean_or_refused(problem, name, spoilt, or_warned=True)


# The formats that state their size, or where they end.
SIZED = [
    *(
        ("hamiltonian", name)
        for name in ("graphml", "gml", "dimacs", "matrix-market", "matrix", "pairs")
    ),
    ("hamiltonian", "multiline-adjacency-list"),
    ("knapsack", "pisinger"),
    ("knapsack", "lists"),
    ("knapsack", "counted"),
    ("sudoku", "sdk"),
    ("sudoku", "grids"),
    ("tsp", "tsplib"),
    ("tsp", "matrix"),
]


@pytest.mark.parametrize(("problem", "name"), SIZED)
def test_lines_lost_from_the_end_of_such_a_file_give_the_clean_result_or_a_refusal(problem, name):
    lines = SAMPLES[problem][name].splitlines(keepends=True)
    for end in range(3, len(lines)):
        # Half of a DIMACS file's edges may be all of them, since some headers count each twice.
        assert_clean_or_refused(problem, name, "".join(lines[:end]), or_warned=name == "dimacs")


@pytest.mark.parametrize(
    ("problem", "name"), [each for each in SIZED if each[1] not in ("graphml", "gml")]
)
def test_a_line_lost_or_repeated_in_such_a_file_is_never_passed_over(problem, name):
    lines = SAMPLES[problem][name].splitlines(keepends=True)
    for i in range(1, len(lines)):
        for changed in (lines[:i] + lines[i + 1 :], lines[: i + 1] + lines[i:]):
            assert_clean_or_refused(problem, name, "".join(changed), or_warned=True)
