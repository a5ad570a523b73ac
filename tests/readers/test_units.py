"""Units and currencies in cells."""

import pytest

from cpcompare.core.errors import InputError
from tests.support.files import instances, outcome

SACK = "capacity,7.5\nweight,value\n2.5,1200.5\n0,3\n6,8\n"


@pytest.mark.parametrize(
    ("problem", "text", "clean"),
    [
        ("knapsack", "capacity,7.5 kg\nweight,value\n2.5kg,1200.5\n0,3\n6 Kilos,8\n", SACK),
        (
            "knapsack",
            'capacity: 7.5lb\nweight (lbs),value\n2.5 lb,"$1,200.50"\n0 lb,$3\n6 lb,$ 8',
            SACK,
        ),
        ("knapsack", "capacity;7,5\nweight;value\n2,5 g;1.200,5 €\n0 g;3 €\n6 g;EUR 8\n", SACK),
        ("knapsack", "cost,value,budget\n£2.5,1200.5,£7.5\n£0,3,\n£6,8,\n", SACK),
        ("knapsack", "values: $1200.5, $3, $8\nweights: 2.5 t, 0 t, 6 t\ncapacity = 7.5 t\n", SACK),
        ("knapsack", "capacity 7.5kg\n$1200.5 2.5kg\n$3 0kg\n$8 6kg\n", SACK),
        (
            "knapsack",
            "capacity,9\nitem,weight,value\na,1 kg,2\nb,3 kg,4\n,4 kg,6\n",
            "2 9\n2 1\n4 3",
        ),
        ("subset-sum", "target: $7\n$3\n-$4\n$8\n", "target: 7\n3 -4 8"),
        ("subset-sum", "target: 7 €\n3 €, 4 €\n", "target: 7\n3 4"),
        ("subset-sum", "target: 7\n3kg 4kg\n", "target: 7\n3 4"),
        ("subset-sum", "target;2\nname;amount\na;1.200 €\nb;0,5 €\n", "target: 2\n1200 0.5"),
        ("tsp", "x,y\n0 km,0 km\n3 km,4km\n", "0 0\n3 4\n"),
        ("tsp", "lat,lon\n0°,0°\n3°,4°\n", "lat,lon\n0,0\n3,4\n"),
        ("tsp", ",a,b,c\na,-,1 km,2 km\nb,1 km,-,3 km\nc,2 km,3 km,-\n", "0 1 2\n1 0 3\n2 3 0\n"),
    ],
)
def test_a_unit_that_all_cells_share_changes_nothing(problem, text, clean):
    assert instances(problem, text)[0].args == instances(problem, clean)[0].args


@pytest.mark.parametrize(
    ("problem", "text", "cause"),
    [
        ("knapsack", "capacity,9\nweight,value\n2 kg,1\n300 g,1\n", "line 4: .*'300 g'.*one unit"),
        ("knapsack", "capacity,9\nweight,value\n2,1\n300 g,1\n", "line 3: .*one unit"),
        ("knapsack", "capacity,9\nweight,value\n2,$1\n3,€1\n", "line 4: .*one unit"),
        ("knapsack", "capacity,9 kg\nweight,value\n200 g,1\n", "line 1: .*in kg.*in g: use one"),
        ("knapsack", "capacity (kg),9\nweight,value\n200 g,1\n", "line 1: .*one unit"),
        ("knapsack", "capacity,9\nweight (kg),value\n200 g,1\n", "line 3: .*one unit"),
        ("knapsack", "capacity: 9 kg\n1 200g\n", "line 1: .*one unit"),
        ("knapsack", "capacity (g): 900\n5,4 kg\n", "line 1: .*in g.*in kg"),
        ("knapsack", "capacity (g): 900\nweights: 4 kg, 2 kg\nvalues: 1, 2\n", "in g.*in kg"),
        ("knapsack", "capacity: 9\n4kg $5\n2kg $3\n", "line 2: '4kg' .* names the columns"),
        ("subset-sum", "target (g): 5\n2 kg\n3 kg\n", "line 1: .*in g.*in kg"),
        ("knapsack", "capacity,9\nweight,value\n2,5k\n3,6k\n", "line 3: '5k': write .* in digits"),
        ("knapsack", "capacity,9\nweight,value\n2,5\n3,6x\n", "line 4: .*'6x' is not a number"),
        ("subset-sum", "target: 7 €\n$3\n$4\n", "line 1: .*one unit"),
        ("subset-sum", "target: 7\n3 kg\n4\n", "line 3: .*one unit"),
        ("tsp", "x,y\n1 km,2 mi\n", "one unit"),
        ("tsp", "lat,lon\n10 N,5 E\n10 S,5 E\n", "line 3: .*'10 S'"),
        ("tsp", ",a,b\na,0,1 km\nb,1 mi,0\n", "line 3: .*one unit"),
    ],
)
def test_units_that_differ_are_refused(problem, text, cause):
    with pytest.raises(InputError, match=cause):
        instances(problem, text)


def test_an_unknown_unit_gets_a_warning():
    [args], [said] = outcome("knapsack", "capacity,9\nweight,value\n2,5 stars\n3,6 stars\n")
    assert (args["values"], "'stars' after 5" in said) == ((5, 6), True)


@pytest.mark.parametrize(
    ("problem", "text", "clean"),
    [
        ("tsp", "x (east),y (north)\n0,0\n3,4\n", "0 0\n3 4\n"),
        ("subset-sum", "target: 7 EUR\nname,price (net)\na,3\nb,4\n", "target: 7\n3 4"),
    ],
)
def test_a_remark_in_a_header_that_may_be_no_unit_gets_only_a_warning(problem, text, clean):
    found, said = outcome(problem, text)
    assert found == outcome(problem, clean)[0]
    assert "on the same scale" in said[0]
