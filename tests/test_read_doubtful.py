"""Spreadsheets that could be read, but not as their authors meant."""

import pytest

from cpcompare.errors import InputError
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.knapsack import read_knapsacks
from cpcompare.readers.source import Source


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_knapsacks, "item,weight (g),value\na,400,5\ncapacity (kg),5,", "line 3.*one unit"),
        (read_knapsacks, "weight [g],value,capacity [kg]\n400,5,1", "line 1.*one unit"),
        (read_knapsacks, "item,price,weight\na,50,4\nbudget,60,", "line 3.*budget"),
        (read_knapsacks, "capacity: 9\nitem,weight,value\na,2,4\nAverage,2,4", "line 4.*summary"),
        (read_graph, ",A,B,C\nA,,x,x\nB,x,,\nC,x,,", "line 2.*as numbers"),
    ],
)
def test_it_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(Source("f.csv", text))


def test_one_unit_and_a_budget_on_costs_are_read():
    for text in ("weight (KG),value\n4,5\ncapacity (kg),6", "cost,value\n4,5\nbudget,6"):
        [sack] = read_knapsacks(Source("f.csv", text))
        assert (sack.weights, sack.values, sack.capacity) == ((4,), (5,), 6)
