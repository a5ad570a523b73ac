import csv
import io
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack.reader import read_knapsacks
from cpcompare.readers.source import Source

PISINGER = "first\nn 2\nc 10\nz 6\ntime 0.00\n1,5,4,0\n2,6,7,1\n-----\n\n"


def read(text):
    return read_knapsacks(Source("k", text))


def numbers(knapsack):
    return knapsack.args["values"], knapsack.args["weights"], knapsack.args["capacity"]


@pytest.mark.parametrize(
    "text",
    [
        PISINGER,
        "capacity: 10\nweight value\n4 5\n7 6\n",
        "Value and weight\nitem,weight,value\na,4,5\nb,7,6\ncapacity,10,\n",
        "sep=;\nProfit (EUR);Weight_kg;Capacity\n5;4;10\n6;7;\n;;\n",
        'item,weight,value,,Capacity,10\n"a,\nb",4,5,,,\n#2,7,6,,,\n',
        "budget = 10\nproject\tcost\tbenefit\nnew roof\t4\t5\n\t7\t6\n",
        "| w | v |\n|---|---|\n| 4 | 5 |\n| 7 | 6 |\nW = 10\n",
        "2 10\nweight value\n4 5\n7 6\n",
        "# weight value\n2 10\n4 5\n7 6\n",
        "weights = [4, 7]\nvalues = [5, 6]\ncapacity = 10\n",
    ],
)
def test_named_columns_are_read_in_any_order_without_a_warning(text):
    [knapsack] = read(text)
    assert (numbers(knapsack), knapsack.warnings) == (((5, 6), (4, 7), 10), ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("2 10\n5 4\n6 7", "line 2: the columns have no names: read as value, then weight"),
        ("A title\n2\n10\n\n5 4\n6 7\n", "value, then weight"),
        ("2\n0 5 4\n1 6 7\n10\n", "value, then weight"),
        ("capacity 10\na 5 4\nb 6 7\n", "value, then weight"),
        ("2 10 6\n5 4\n6 7\n", "taken for the optimum"),
        ("2 10\n5 4\n6 7\n0 1\n", "line 4: this line of 0s and 1s"),
        ("10 2\n5 4\n6 7\n", "line 1: read as a capacity of 10 and 2 items"),
        ("capacity,10\nitem,value,weight\n,EUR,kg\na,5,4\nb,6,7\n", "taken for units"),
        ("capacity,10\nitem,value,weight\na,5,4\nb,6,7\n,11,11\n", "line 5: the row of totals"),
        ("capacity,10\nitem,value,weight\na,5,4\n# c,1,1\nb,6,7\n", "taken for a comment"),
        ("capacity,10\nvalue,weight,volume\n5,4,1\n6,7,1\n", "not used: 'volume'"),
    ],
)
def test_a_reading_that_rests_on_a_convention_says_so(text, warning):
    [knapsack] = read(text)
    assert numbers(knapsack) == ((5, 6), (4, 7), 10)
    assert warning in "\n".join(knapsack.warnings)


def test_values_and_weights_are_scaled_apart():
    [knapsack] = read("Kapazität;1.000\nGewicht;Wert\n1,5;0,25\n1.200;3\n")
    assert numbers(knapsack) == ((25, 300), (15, 12000), 10000)
    assert (knapsack.decimals, knapsack.view["weight_decimals"]) == (2, 1)


def test_pisinger_files_hold_many_instances_with_their_optima():
    many = read(PISINGER + PISINGER.replace("first", "second").replace("z 6", "z 7"))
    assert [(k.title, k.published.value) for k in many] == [("first", 6), ("second", 7)]


def test_a_knapsack_may_have_no_items():
    assert numbers(read("0 10\n")[0]) == ((), (), 10)


CENTS = st.integers(0, 10**7)
NAMES = st.text('ab ,;"\n\t|é', max_size=6).map(lambda text: f"x{text}y")


@given(
    st.lists(st.tuples(NAMES, CENTS, CENTS), min_size=1, max_size=5),
    st.permutations(["Item", "Value", "Weight", "Capacity"]),
    st.sampled_from([",.", ";,", "\t.", "\t,"]),
)
@example([('x";\n;y', 1, 2)], ["Item", "Value", "Weight", "Capacity"], ",.")
def test_any_spreadsheet_survives(items, header, marks):
    def cell(cents):
        return str(Decimal(cents).scaleb(-2)).replace(".", marks[1])

    file = io.StringIO()
    writer = csv.DictWriter(file, header, delimiter=marks[0], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(
        {"Item": name, "Value": cell(value), "Weight": cell(weight), "Capacity": "1"}
        for name, value, weight in items
    )
    [got] = read(file.getvalue())
    assert [Fraction(100 * v, 10**got.decimals) for v in got.args["values"]] == [
        i[1] for i in items
    ]
    assert [Fraction(100 * w, got.args["capacity"]) for w in got.args["weights"]] == [
        i[2] for i in items
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 10\n5 4\n6 7\n", "line 1: this line promises 3 items, but the file has 2"),
        ("2 10\n5 4\n6\n", "line 3: '6' is not a value and a weight"),
        ("2\n0 5 4\n1 6 7\n", "line 3: no capacity follows"),
        ("1000000000 5\n1 2\n", "line 1: .* more than the limit"),
        ("2 5\n4 9\n7 1\n1 0\n", "line 4: this solution is too heavy"),
        ("# each line: weight, profit\n2 10\n5 4\n6 7\n", "line 1: .* puts the weight first"),
        ("3 2 9\n1 2 3\n4 5 6\n7 8 9\n10 10\n", "line 1: this is a multi-dimensional"),
        ("2 10\n5 4 3\n6 7 8\n", "line 2: the first of three columns"),
        (PISINGER + "second\nn 2\n", "line 10: this instance has no line 'c'"),
        ("value,weight\n5,4\n", "the capacity is missing"),
        ("capacity,9\nfun,heft\n5,4\n", "line 2: .* does not name a value column"),
        ("capacity,9\nvalue,weight,mass\n5,4,1\n", "line 2: both 'weight' and 'mass'"),
        ("capacity,9\nvalue,weight\n5,1,5\n", "line 3: 3 cells under the 2 names"),
        ('capacity,9\nvalue,weight\n5,"1,500"\n', "line 3: the weight 1,500 is ambiguous"),
        ("capacity,9\nvalue,weight\n5,-1\n", "line 3: the weight -1 is negative"),
        ("capacity,9\nvalue,weight\n#N/A,1\n", "line 3: the value '#N/A' is not a number"),
        ("capacity,9\nitem,value,weight\na,n/a,n/a\nb,1,1\n", "line 3: the value 'n/a'"),
        ('capacity,9\nitem,value,weight\n"a,1,1\nb,1,1\n', "line 3: a quotation mark is never"),
        ("capacity,9\nvalue,weight,qty\n5,4,2\n", "line 3: the quantity is 2"),
        ("value,weight,capacity\n5,4,9\n6,7,8\n", "line 3: the capacity is 8 here but 9"),
        ("n: 2\ncapacity: 9\nv,w\n5,4\n", "line 1: this line promises 2 items"),
        ("values: 1 2\nweights: 3\ncapacity: 4\n", "line 2: 1 weights, but line 1 has 2"),
        (f"1 {2**60}\n1 1\n", "limit of 10\\^18"),
    ],
)
def test_a_bad_knapsack_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
