import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.tsp.reader import read_cities
from cpcompare.readers.source import Source


def read(text):
    return read_cities(Source("t", text))


def tsplib(kind, data, n=2):
    return f"TYPE : TSP\nDIMENSION : {n}\nEDGE_WEIGHT_TYPE : {kind}\nNODE_COORD_SECTION\n{data}\n"


def explicit(layout, data, n=3, kind="TSP"):
    return (
        f"TYPE: {kind}\nDIMENSION: {n}\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
        f"EDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{data}\n"
    )


@pytest.mark.parametrize(
    ("kind", "far", "distance"),
    [
        ("EUC_2D", "1.5 2", 3),  # 2.5 rounds up, not to even
        ("EUC_2D", "1 1", 1),
        ("CEIL_2D", "1 1", 2),
        ("CEIL_2D", "3 4", 5),
        ("ATT", "30 10", 10),
        ("ATT", "30 11", 11),
        ("MAN_2D", "3 -4", 7),
        ("MAX_2D", "3 -4", 4),
        ("EUC_3D", "2 3 6", 7),
        ("GEO", "0.0 0.30", 56),  # half a degree of the equator is 55.66 km
        ("GEO", "0.0 -1.30", 167),
    ],
)
def test_tsplib_distances_follow_the_specification(kind, far, distance):
    origin = " 0" * len(far.split())
    assert read(tsplib(kind, f"1{origin}\n2 {far}")).args["distances"] == (
        (0, distance),
        (distance, 0),
    )


@given(st.integers(1, 5), st.randoms(use_true_random=True), st.integers(1, 7))
def test_any_matrix_survives_every_explicit_layout(n, random, wrap):
    d = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i):
            d[i][j] = d[j][i] = random.randrange(100)
    by_rows = [(i, j) for i in range(n) for j in range(n)]
    layouts = {"FULL_MATRIX": by_rows}
    for order, cells in ("ROW", by_rows), ("COL", [(i, j) for j, i in by_rows]):
        layouts[f"UPPER_{order}"] = [(i, j) for i, j in cells if i < j]
        layouts[f"LOWER_{order}"] = [(i, j) for i, j in cells if i > j]
        layouts[f"UPPER_DIAG_{order}"] = [(i, j) for i, j in cells if i <= j]
        layouts[f"LOWER_DIAG_{order}"] = [(i, j) for i, j in cells if i >= j]
    for layout, cells in layouts.items():
        data = "".join(f"{d[i][j]}" + " \n"[k % wrap == 0] for k, (i, j) in enumerate(cells))
        assert read(explicit(layout, data, n)).args["distances"] == tuple(map(tuple, d)), layout


@pytest.mark.parametrize(
    ("kind", "near", "far", "distance"),
    [  # Each is a half exactly, but a little less in the specification's double precision.
        ("EUC_2D", "0 0", "7.7 26.4", 27),
        ("EUC_2D", "1.3 1.3", "8.2 10.5", 11),
        ("EUC_3D", "0.1 0.1 0.1", "4.3 21.1 23.2", 31),
        ("MAN_3D", "0 0 0", "2.3 1.9 2.3", 6),
    ],
)
def test_tsplib_distances_round_as_its_own_arithmetic_does(kind, near, far, distance):
    assert read(tsplib(kind, f"1 {near}\n2 {far}")).args["distances"][0][1] == distance


def test_display_data_is_drawn_but_not_measured():
    cities = read(explicit("UPPER_ROW", "9\nDISPLAY_DATA_SECTION\n2 3 4\n1 0 0\nEOF", 2).lower())
    assert (cities.args["distances"][0][1], cities.view["points"]) == (9, ((0, 0), (3, 4)))


def test_an_asymmetric_matrix_runs_from_row_to_column_and_its_diagonal_is_ignored():
    cities = read(explicit("FULL_MATRIX", "9999 1\n0 9999", 2, "ATSP"))
    assert cities.args["distances"] == ((0, 1), (0, 0))


@pytest.mark.parametrize(
    "text",
    [
        "0 0\n3 4\n6 0\n",
        "My tour\n3\n0.0\t0.0\n3e0\t4\n6\t0",
        "1 0 0\n2 3 4\n3 6 0\nEOF\n",
        "New York 0 0\nRome 3 4\nOslo 6 0\n",
        "Y;City;X\n0;a;0,0\n4,0;b;3\n0;c;6\n",
        "# y x\n0 0\n4 3\n0 6\n",
        "[(0, 0), (3, 4), (6, 0)]",
    ],
)
def test_coordinates_give_straight_lines_and_say_how_they_are_rounded(text):
    cities = read(text)
    assert cities.view["points"] == ((0, 0), (3, 4), (6, 0))
    assert (cities.args["distances"][0], cities.decimals) == ((0, 500000, 600000), 5)
    assert "rounded to 5 decimal places" in cities.warnings[-1]


def test_latitude_and_longitude_give_great_circles():
    cities = read("lat,lon\n0,0\n90,10\n")
    assert cities.args["distances"][0][1] / 10**cities.decimals == pytest.approx(10_007.6, abs=0.1)
    assert cities.view["points"] == ((0, 0), (10, 90))


@pytest.mark.parametrize(
    "text",
    [
        "0 1 2.5\n1 0 3\n2.5 3 0\n",
        "3\ninf 1 2.5\n1 inf 3\n2.5 3 inf\n",
        ",1,2.5\n1,,3\n2.5,3,\n",
        "99 1 2.5\n1 99 3\n2.5 3 99\n",
        "km;A;B;C\nA;0;1;2,5\nB;1;0;3\nC;2,5;3;0\n",
        ",A,B,C\nA,-,,\nB,1,-,\nC,2.5,3,-\n",
        ",A,B,C\nA,,1,2.5\nB,,,3\nC,,,\n",
    ],
)
def test_plain_matrices_are_exact(text):
    cities = read(text)
    assert (cities.args["distances"], cities.decimals) == (
        ((0, 10, 25), (10, 0, 30), (25, 30, 0)),
        1,
    )


def test_floating_point_noise_is_rounded_with_a_warning():
    cities = read("0 1.4142135623730951\n1.4142135623730951 0\n")
    assert (cities.args["distances"][0][1], cities.decimals) == (1414214, 6)
    assert "rounded to 6" in cities.warnings[-1]


def test_cities_of_one_name_get_a_warning_since_they_may_be_a_graph():
    assert "the same name" in read("e 1 2\ne 1 3\ne 2 4\ne 3 4\n").warnings[0]


def test_one_city_is_an_instance():
    assert (
        read("5 5\n").args["distances"]
        == read(tsplib("GEO", "1 5 5", 1)).args["distances"]
        == ((0,),)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tsplib("EUC_2D", "1 0 0"), "line 2: this line promises 2 cities"),
        (tsplib("EUC_2D", "1 0 0\n2 5"), "line 6: '2 5' is not"),
        (tsplib("EUC_2D", "1 0 0\n1 5 5"), "line 6: city 1 is listed twice"),
        (tsplib("EUC_2D", "1 0 0\n2 1e99 5"), "line 6: .* beyond the limit"),
        (tsplib("EUC_2D", "1 0 0", 10**9), "line 2: DIMENSION .* above the limit"),
        (tsplib("EUC2D", "1 0 0"), "line 3: unknown EDGE_WEIGHT_TYPE"),
        (tsplib("ATT", "1 0 0\n2 1 1\nFIXED_EDGES_SECTION\n1 2\n-1"), "line 7: fixed edges"),
        (tsplib("ATT", "1 0 0\n2 1 1\nEOF\nNAME: next"), "line 8: .* after EOF"),
        (explicit("UPPER_ROW", "1 2"), "line 2: this line promises 3 distances"),
        (explicit("UPPER_DIAG_ROW", "0 1 0 2 3 0"), "is it really UPPER_DIAG_ROW"),
        (explicit("FULL_MATRIX", "0 1 2 0", 2), "line 1: the matrix is not symmetric"),
        (explicit("UPPER_ROW", "1 -2 3"), "line 6: the distance -2 is negative"),
        (explicit("UPPER_ROW", "1e18 2 3"), "limit of 10\\^18"),
        ("TYPE: TOUR\nDIMENSION: 2\nTOUR_SECTION\n1 2\n-1\n", "line 1: this file is a tour"),
        ("TYPE: CVRP\nDIMENSION: 2\n", "vehicle routing"),
        ("3\n0 0\n1 1\n", "line 1: this line promises 3 cities"),
        ("0 0\n1 1\n2\n", "line 3: '2' is not two coordinates"),
        ("n/a,0\n1,1\n2,2\n", "line 1: the entry 'n/a'"),
        ("5 1 2\n7 3 4\n", "line 1: the first of three columns"),
        ("0 1 2 3\n1 0 4 5\n2 4 0 6\n", "line 3: .* cut short"),
        ("1 2 3 4\n5 6 7 8\n1 1 1 1\n2 2 2 2\n", "line 2: .* on its diagonal"),
        ("lat,lon\n100,0\n", "line 2: .* not on the globe"),
    ],
)
def test_bad_cities_are_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_comment_has_no_say_in_how_tsplib_numbers_are_read():
    text = 'COMMENT: "scale 1,5\n' + tsplib("EUC_2D", "1 0 0\n2 3.000 4.000")
    assert read(text).args["distances"][0][1] == 5
