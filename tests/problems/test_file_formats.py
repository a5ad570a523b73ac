"""The table of formats of each kind of file."""

import pytest

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack import reader as knapsack
from cpcompare.problems.subset_sum import reader as subset_sum
from cpcompare.problems.sudoku import reader as sudoku
from cpcompare.problems.tsp import reader as tsp
from cpcompare.readers import graphs
from cpcompare.readers.formats import read_sheet
from cpcompare.readers.sheet import Sheet
from cpcompare.readers.source import Source

TABLES = {
    "graph": (graphs.GraphSheet, graphs.FORMATS),
    "knapsack": (knapsack.KnapsackSheet, knapsack.FORMATS),
    "numbers": (subset_sum.NumberSheet, subset_sum.FORMATS),
    "sudoku": (Sheet, sudoku.FORMATS),
    "tour": (tsp.CitySheet, tsp.FORMATS),
}
SAMPLES = {
    ("graph", "hcp"): "TYPE: HCP\nDIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n1 3\n-1\n",
    ("graph", "dimacs"): "p edge 3 2\ne 1 2\ne 1 3\n",
    ("graph", "matrix-market"): "%%MatrixMarket matrix coordinate pattern\n3 3 2\n2 1\n3 1\n",
    ("graph", "neighbours"): "a: b c\nb: a\nc: a\n",
    ("graph", "edge-table"): "source,target\na,b\na,c\n",
    ("graph", "named-matrix"): ",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n",
    ("graph", "named-edges"): "a b\na c\n",
    ("graph", "matrix"): "0 1 1\n1 0 0\n1 0 0\n",
    ("graph", "numbered-edges"): "1 2\n1 3\n",
    ("knapsack", "pisinger"): "k\nn 2\nc 10\nz 6\n1,5,4,0\n2,6,7,1\n",
    ("knapsack", "table"): "capacity,10\nweight,value\n4,5\n7,6\n",
    ("knapsack", "lists"): "values: 5 6\nweights: 4 7\ncapacity: 10\n",
    ("knapsack", "rows"): "capacity: 10\n5 4\n6 7\n",
    ("knapsack", "counted"): "2 10\n5 4\n6 7\n",
    ("numbers", "table"): "invoice,amount\na,5\nb,10\n",
    ("numbers", "list"): "5 10\n",
    ("sudoku", "sdk"): "[Puzzle]\n1...\n....\n.3..\n...4\n",
    ("sudoku", "lines-or-grids"): "1........3.....4\n",
    ("tour", "tsplib"): "DIMENSION: 1\nEDGE_WEIGHT_TYPE: ATT\nNODE_COORD_SECTION\n1 0 0\n",
    ("tour", "table"): "x,y\n0,0\n3,4\n",
    ("tour", "places"): "lat,lon\n0,0\n3,4\n",
    ("tour", "matrix"): "0 5\n5 0\n",
    ("tour", "points"): "0 0\n3 4\n6 0\n",
}


def test_every_format_has_its_own_name_and_a_sample():
    rows = [(kind, row.name) for kind, (_, formats) in TABLES.items() for row in formats]
    assert sorted(rows) == sorted(SAMPLES)


@pytest.mark.parametrize(("kind", "name"), SAMPLES)
def test_a_sample_reaches_its_format_which_also_reads_it_unasked(kind, name):
    sheet_of, formats = TABLES[kind]
    source = Source("f", SAMPLES[kind, name])
    found, forced = sheet_of(source), sheet_of(source)
    read_sheet(found, formats)
    read_sheet(forced, formats, name)
    assert found.format == forced.format == name


@pytest.mark.parametrize("kind", TABLES)
def test_a_format_given_another_kind_of_text_raises_only_input_errors(kind):
    sheet_of, formats = TABLES[kind]
    refusals = []
    for text in (*SAMPLES.values(), "# only a comment\n", "words\n", "3\n"):
        for row in formats:
            try:
                row.read(sheet_of(Source("f", text)))
            except InputError as error:
                refusals.append(str(error))
    assert refusals
    assert all(refusal.startswith(("f: ", "f, line ")) for refusal in refusals)
