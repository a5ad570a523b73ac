"""Sweeps of any option, random instances, and the figures that sum them up."""

import csv
import io
import json
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import mean, median, quantiles

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cpcompare
from cpcompare.comparing import plots
from cpcompare.comparing.plots.grid import half_way
from cpcompare.comparing.results import Result
from cpcompare.comparing.summary import summaries
from cpcompare.core.selection import select
from cpcompare.core.status import Status
from cpcompare.problems import load
from tests.support import reports
from tests.support.cli import run
from tests.support.libraries import require


def values(problem, name, **options):
    return [case.options[name] for case in select(load(problem), options).instances]


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("n", "10..50:10", [10, 20, 30, 40, 50]),
        ("n", "10..25:10, 4-5", [10, 20, 4, 5]),
        ("n", range(10, 31, 10), [10, 20, 30]),
        ("seed", "1..3", [1, 2, 3]),
        ("ratio", "3..4:0.25", [3, 3.25, 3.5, 3.75, 4]),
        ("ratio", "0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("ratio", "0.3,0.5,0.3", [0.3, 0.5]),
        ("ratio", "3..5", [3, 4, 5]),
        ("ratio", (1, 2.5), [1, 2.5]),
    ],
)
def test_a_sweep_has_the_values_written(name, given, expected):
    assert values("sat", name, **{name: given}) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sat --ratio 3.5..6", "give 3.5..6 a step"),
        ("sat --ratio 3..6:0", "above 0"),
        ("sat --ratio 3..6:1e-9", "a sweep holds"),
        ("sat --ratio 3...6:", "not a range"),
        ("sat --ratio nan", "out of range"),
        ("sat --n 10..20:2.5", "not a whole number"),
        ("sat --seed 1,000", "write 1000"),
        ("sat --n 10..50 --seed 1..5000", "205,000 instances: the limit is 100,000"),
        ("csp --n 5 --values 3", "--density and --tightness"),
        ("csp --n 5,1000 --values 99 --density 1 --tightness 0.5", "too many"),
        ("csp --n 5 --values 3 --density 0..2 --tightness 1", "from 0 to 1"),
        ("coloring --n 5", "both --n and --density"),
        ("coloring --n 5 --p 0.1 --density 0.1", "another name"),
        ("subset-sum --target 1,2,x", "not a number"),
        ("queens --jobs 2 --scheduler tcp://127.0.0.1:1", "not both"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(line, cause):
    ran = run(f"--problem {line}")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_a_grid_builds_only_what_is_asked_for():
    sat, built = load("sat"), []

    def instances(options, mode):
        built.append(options["seed"])
        return sat.instances(options, mode)

    options = {"n": "5..14", "seed": "1..10000"}
    cases = select(replace(sat, instances=instances), options).instances
    assert (len(cases), cases[10_001].options) == (100_000, {"n": 6, "seed": 2})
    assert len(built) == 3


@given(
    st.integers(2, 7), st.integers(1, 4), st.integers(0, 8), st.integers(0, 8), st.integers(0, 9)
)
def test_model_b_has_exactly_the_shares_asked_for(n, size, eighths, tight, seed):
    options = {"n": n, "values": size, "density": eighths / 8, "tightness": tight / 8, "seed": seed}
    stated = select(load("csp"), options).instances[0].args["stated"].description
    scopes = {frozenset(table.scope) for table in stated.constraints}
    assert len(scopes) == len(stated.constraints) == (eighths * n * (n - 1) // 2 + 4) // 8
    for table in stated.constraints:
        assert (len(set(table.rows)), table.allowed) == ((tight * size * size + 4) // 8, False)
        assert set(table.rows) <= set(product(range(size), repeat=2))


def test_model_b_favours_no_pair():
    options = {"n": 3, "values": 2, "density": 0.34, "tightness": 0.25, "seed": "1..1200"}
    tables = (
        case.args["stated"].description.constraints[0]
        for case in select(load("csp"), options).instances
    )
    drawn = Counter((table.scope, *table.rows) for table in tables)
    assert len(drawn) == 12
    assert all(65 < times < 135 for times in drawn.values())  # 100 each, give or take 10


def test_a_random_graph_is_the_named_one_and_sweeps_its_density():
    named = select(load("hamiltonian"), {"graph": "random:12,0.4", "seed": 3}).instances[0]
    empty, middle, full = select(
        load("hamiltonian"), {"n": 12, "p": "0,0.4,1", "seed": 3}
    ).instances
    assert (len(empty.args["edges"]), middle.args, len(full.args["edges"])) == (0, named.args, 66)


def test_one_comma_in_a_target_is_still_a_decimal_comma():
    assert values("subset-sum", "target", target="10,5") == ["10.5"]
    assert values("subset-sum", "target", target="10,20,30") == [10, 20, 30]


def test_the_phase_transition_of_3_sat(tmp_path):
    require("pysat")
    line = "--problem sat --n 50 --ratio 3..6:0.5 --seed 1..30 --mode first --solvers dpll,sat"
    ran = run(line, "--output", tmp_path / "run.json", "--output", tmp_path / "run.csv")
    assert (ran.code, "7 values of ratio x 30 seeds = 210 instances" in ran.err) == (0, True)
    assert ran.out.count("instances satisfiable") == 7
    report = cpcompare.load(tmp_path / "run.json")
    points = {each.point["ratio"]: each for each in summaries(report.comparisons, 10)}
    nodes = {ratio: each.solvers[0].nodes.median for ratio, each in points.items()}
    assert 4.2 < half_way(points) < 4.6
    assert nodes[4.5] > 1.5 * max(nodes[3], nodes[6])
    titles = [panel.title for panel in plots.panels(report)]
    assert titles == ["Share satisfiable", "Median time", "Median nodes"]
    rows = list(csv.DictReader(io.StringIO((tmp_path / "run.csv").read_text())))
    assert [list(row) for row in rows] == [list(row) for row in report.rows()]
    at_peak = [
        int(row["nodes"]) for row in rows if (row["ratio"], row["solver"]) == ("4.5", "dpll")
    ]
    saved = json.loads((tmp_path / "run.json").read_text())["summaries"][3]["solvers"][0]["nodes"]
    assert (saved["median"], saved["mean"]) == (median(at_peak), pytest.approx(mean(at_peak)))


def test_a_problem_file_takes_a_seed_and_sweeps_its_numbers(tmp_path):
    (tmp_path / "p.py").write_text(
        "PARAMETERS = dict(p=0.5, k=1, seed=7, jobs=2)\ndef check(s, **_): pass\n"
        "def a(p, k, seed, jobs): return round(10 * p) + 100 * k + 1000 * seed + 10000 * jobs\n"
        "SOLVERS = dict(a=a, b=a)"
    )

    def counts(line):
        ran = run(f"{line} --format json --problem", tmp_path / "p.py")
        return [case["results"][0]["count"] for case in ran.json["comparisons"]]

    grid = product((3, 5), (1, 2), (1, 2))
    expected = [30_000 + p + 100 * k + 1000 * seed for p, k, seed in grid]
    assert counts("--p 0.3,0.5 --k 1..2 --seed 1..2 --jobs 3") == expected
    report = cpcompare.compare(tmp_path / "p.py", jobs=4)
    assert report.comparisons[0].results[0].count == 47_105


def test_each_seed_reaches_a_local_search_and_a_baseline_runs_the_grid_again(tmp_path):
    line = "--problem queens --n 12,13 --seed 1..3 --mode first --solvers min-conflicts"
    ran = run(f"{line} --format json --output", tmp_path / "run.json")
    assert len({tuple(case["example"]) for case in ran.json["comparisons"]}) == 6
    assert "No change in 6 rows" in run("--baseline", tmp_path / "run.json").out


def late(nodes=None):
    return Result("a", Status.TIMEOUT, nodes=nodes, lower_bounds=nodes is not None)


def seeds(rows):
    swept = (
        reports.comparison([row], {"seed": at}, swept=("seed",)) for at, row in enumerate(rows)
    )
    return reports.report(*swept)


def test_runs_that_met_the_limit_are_counted_and_shown():
    report = seeds([*(reports.ok("a", time, 10) for time in (0.1, 0.2, 0.3)), late(70), late()])
    (row,) = report.summary()
    assert (row["finished"], row["satisfiable"], row["undecided"]) == (3, 3, 2)
    assert row["par2"] == pytest.approx((0.6 + 2 * 4) / 5)
    lines = [" ".join(line.split()) for line in str(report).splitlines()]
    assert "a 3/5 time 300 ms >=920 ms 200 ms to >=2.00 s 2 timeout" in lines
    assert "a nodes 10 >=20 10 to >=10" in lines
    assert "3 of 5 instances satisfiable (60% to 100%), 2 undecided" in lines


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), min_size=2, max_size=9))
def test_a_figure_is_true_unless_it_is_marked_as_a_lower_bound(runs):
    """Each run has its true nodes, and is stopped before them if its limit is less."""
    rows = [reports.ok("a", 1, true) if true <= limit else late(limit) for true, limit in runs]
    figures = summaries(seeds(rows).comparisons, 2)[0].solvers[0].nodes
    true = [true for true, _ in runs]
    names = ("lower_quartile", "median", "upper_quartile", "mean", "worst")
    for name, value in zip(
        names, (*quantiles(true, method="inclusive"), mean(true), max(true)), strict=True
    ):
        if name in figures.lower_bounds:
            assert getattr(figures, name) <= value + 1e-9
        else:
            assert getattr(figures, name) == pytest.approx(value)


def test_a_search_that_times_out_keeps_its_counters_as_lower_bounds():
    report = cpcompare.compare("queens", n=15, solvers="stack,template,fc,bt-sets", timeout=0.1)
    for row in report.comparisons[0].results:
        assert (row.status, row.count, row.lower_bounds) == ("timeout", None, True)
        assert 0 < row.nodes < 171_129_072  # the whole tree
    assert report.comparisons[0].results[2].checks > 0
    assert str(report).count(">=") == 5


def saved(tmp_path, name, line):
    run(f"--problem sat --n 12 --ratio 4,7 --mode first {line} --output", tmp_path / name)
    return tmp_path / name


def test_saved_parts_merge_into_the_whole_and_say_how_they_differ(tmp_path):
    first = saved(tmp_path, "a.json", "--seed 1..3 --solvers dpll")
    second = saved(tmp_path, "b.json", "--seed 1..3 --solvers bt")
    third = saved(tmp_path, "c.json", "--seed 3..6 --solvers dpll,bt")
    whole = cpcompare.load(saved(tmp_path, "d.json", "--seed 1..6 --solvers dpll,bt"))
    data = json.loads(third.read_text())
    data["environment"] |= {"cpu": "Other", "packages": {"cpcompare": "0.1"}}
    third.write_text(json.dumps(data))

    def facts(report):
        return [
            (row["instance"], row["solver"], row["nodes"], row["verdict"]) for row in report.rows()
        ]

    assert cpcompare.load(first).verdict == "inconclusive"  # nobody confirms "no solution"
    assert facts(cpcompare.load(first, second, third)) == facts(whole)
    ran = run("--from", first, "--from", second, "--from", third)
    text = " ".join(ran.out.split())
    assert (ran.code, text.count("of 6 instances satisfiable")) == (0, 2)
    assert all(words in text for words in (", is Other", ", is 0.1", "4 runs repeated"))
