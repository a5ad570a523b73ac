import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.subset_sum.reader import Numbers, parse_numbers, read_numbers
from cpcompare.readers.source import Source


def read(text, target=None):
    return read_numbers(Source("n", text), target)


@pytest.mark.parametrize(
    "text",
    [
        "target: 15\n5 -10 1200.5\n",
        "My numbers\n5\n\u221210\n\n1.2005e3\nTARGET = 15",
        "# target 15\n[5, -10,\n 1200.5]\n",
        "numbers: 5,-10,1200.5\ntarget,15\n",
        "target;15\n5;-10;1.200,5\n",
        'Amount,Invoice,Target\n5,a,15\n-10,b,\n"1,200.50",c,\n',
        "target\n15\nvalue\n5\n-10\n1200.5\n",
    ],
)
def test_each_form_gives_the_same_numbers_without_a_warning(text):
    assert read(text) == Numbers((50, -100, 12005), 150, decimals=1)


@pytest.mark.parametrize(
    "numbers",
    ["0.1,0.25,-3", "[0.1, .25, -3]", "0,1; 0,25; -3", [0.1, Fraction(1, 4), Decimal("-3.000")]],
)
def test_options_are_exact(numbers):
    assert parse_numbers(numbers, 0.35) == Numbers((10, 25, -300), 35, decimals=2)


def test_no_numbers_are_an_instance_too():
    assert parse_numbers([], "0") == parse_numbers("", 0) == Numbers((), 0)


@given(st.lists(st.integers(-(10**9), 10**9), min_size=1), st.integers(0, 4), st.data())
def test_any_numbers_survive(numbers, places, data):
    gap = data.draw(st.sampled_from([" ", ", ", "\n", ";", "\t"]))
    got = read(gap.join(str(Decimal(n).scaleb(-places)) for n in numbers), "1")
    assert [Fraction(n, got.target) for n in got.numbers] == [
        Fraction(n, 10**places) for n in numbers
    ]


@pytest.mark.parametrize(
    ("text", "numbers", "warning"),
    [
        ("target: 9\n1 2\n", (1, 2), "line 1: --target replaces"),
        ("3\n1\n2\n4\n", (3, 1, 2, 4), "line 1: 3 is read as one of the numbers, not as their"),
        ("7\n3\n4\n", (7, 3, 4), "line 1: 7 .* equals the target"),
        ("1 10\n2 20\n", (1, 10, 2, 20), "all 2 columns"),
        ("3,target,9\n4,,\n", (3, 4), "--target replaces"),
        ("1,234\n", (1, 234), "several numbers"),
        ("name,value\na,3\nb,4\nTotal,7\n", (3, 4), "line 4: the row of totals"),
    ],
)
def test_a_doubtful_reading_says_so(text, numbers, warning):
    got = read(text, "7")
    assert (got.numbers, got.target) == (numbers, 7)
    assert re.search(warning, "\n".join(got.warnings))


def test_the_target_is_never_guessed():
    with pytest.raises(InputError, match="there is no target"):
        read("15\n5\n10\n")
    with pytest.raises(InputError, match="--target"):
        parse_numbers("1,2", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("15\n5 10 12\n", "line 1: '15' stands apart"),
        ("[5, 10]\n[5]\n", "line 2: .* outside the list"),
        ("[5, 10, 1", "line 1: a bracket is never closed"),
        ("1,5\n2,5\n", "line 1: '1,5' could be one number or several"),
        ("1,5 2,5\n", "line 1: '1,5' is ambiguous"),
        ("7, 1,000\n", "line 1: '1,000' is ambiguous"),
        ("1,,2\n", "line 1: a number is missing"),
        ("1 2 x\n", "line 1: the entry 'x' is not a number"),
        ("NaN\n1\n", "line 1: the entry 'NaN'"),
        ("target: 1\n5\ntarget: 2\n", "line 3: the target is 2 here but 1 on line 1"),
        ("1e18 1\n", "limit of 10\\^18"),
        ("1000 0.30000000000000004\n", "round them"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text, "7")


@pytest.mark.parametrize(
    "number",
    [True, None, float("nan"), Fraction(1, 3), [1], 1 << 20000],
    ids=lambda number: type(number).__name__,
)
def test_python_values_that_are_not_decimals_are_refused(number):
    with pytest.raises(InputError):
        parse_numbers([number], 1)
