"""Spreadsheets that could be read, but not as their authors meant."""

import pytest

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack.reader import read_knapsacks
from cpcompare.problems.subset_sum.reader import read_numbers
from cpcompare.problems.tsp.reader import read_cities
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.source import Source


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_knapsacks, "item,weight (g),value\na,400,5\ncapacity (kg),5,", "line 3.*one unit"),
        (read_knapsacks, "weight [g],value,capacity [kg]\n400,5,1", "line 1.*one unit"),
        (read_knapsacks, "capacity: 4 kg\nweight (g),value\n400,5", "line 1.*in kg.*in g:"),
        (read_knapsacks, "capacity,4,kg\nweight_g,value\n400,5", "line 1.*one unit"),
        (read_knapsacks, "weight,value\nkg,EUR\n400,5\ncapacity: 2 tonnes", "line 4.*one unit"),
        (read_knapsacks, "budget: 4 million\ncost,value\n400,5", "line 1.*in digits"),
        (read_knapsacks, "budget,4,M\ncost,value\n400,5", "line 1.*in digits"),
        (read_numbers, "# target: 15 thousand\n5 10", "line 1.*in digits"),
        (read_numbers, "target: 5000\namount\n1 250\n3 750\n400", "line 3.*one number or several"),
        (read_numbers, "target: 15\n5 000\n10 000\n15", "line 2.*one number or several"),
        (read_knapsacks, "item,price,weight\na,50,4\nbudget,60,", "line 3.*budget"),
        (read_knapsacks, "capacity: 9\nitem,weight,value\na,2,4\nAverage,2,4", "line 4.*summary"),
        (read_graph, ",A,B,C\nA,,x,x\nB,x,,\nC,x,,", "line 2.*as numbers"),
    ],
)
def test_it_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(Source("f.csv", text))


def test_a_comment_that_could_be_an_item_or_a_city_gets_a_warning():
    [sack] = read_knapsacks(Source("f", "capacity: 9\na 5 4\n#b 6 7\n"))
    cities = read_cities(Source("f", "a 0 0\nb 1 1\n%c 3 4\n"))
    for read in (sack, cities):
        assert any("line 3" in said and "taken for a comment" in said for said in read.warnings)


def test_one_unit_and_a_budget_on_costs_are_read():
    for text in (
        "weight (KG),value\n4,5\ncapacity (kg),6",
        "weight (kg),value\n4,5\ncapacity: 6 kilos",
        "cost,value\n4,5\nbudget,6",
    ):
        [sack] = read_knapsacks(Source("f.csv", text))
        assert sack.args == {"weights": (4,), "values": (5,), "capacity": 6}


@pytest.mark.parametrize(
    ("read", "text", "warnings"),
    [
        (read_graph, "Course A,Course B\nCourse C,Course D", ["taken for a header"]),
        (read_graph, "Course A,Course B\nMaths,Music", []),
        (read_numbers, "target: 15 grand\n5 10", ["'grand' after 15"]),
        (read_numbers, "target: 15\n5 000", ["several numbers"]),
        (read_numbers, "target: 5.000\n1250\n3750", ["decimal points"]),
        (read_numbers, "target: 300 euros\n100 200 300 400", []),
        (read_numbers, "target: 300\n100 200", []),
    ],
)
def test_only_a_doubtful_reading_gets_a_warning(read, text, warnings):
    given = read(Source("f.csv", text)).warnings
    assert len(given) == len(warnings)
    assert all(words in warning for words, warning in zip(warnings, given, strict=True))
