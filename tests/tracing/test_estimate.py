import json
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from cpcompare.cli import main
from cpcompare.handwritten.estimate import probe
from cpcompare.handwritten.golomb import recursive as golomb
from cpcompare.handwritten.queens import Queens
from cpcompare.tracing.estimate import Timing, estimate_from
from tests.support.cli import run

# OEIS A319283
TREE_SIZES = {
    10: 35539,
    11: 166926,
    12: 856189,
    13: 4674890,
    14: 27358553,
    15: 171129072,
    16: 1141190303,
}


def estimate(capsys, options):
    assert main(["estimate", "--format", "json", *options.split()]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("n", "published"), TREE_SIZES.items())
def test_queens_trees_within_a_tenth_of_the_published_size(n, published):
    tree, random = Queens(n), Random(0)
    nodes = estimate_from([probe(tree, random)[0] for _ in range(2000)])
    assert float(nodes.mean) == pytest.approx(published, rel=0.1)


def test_the_mean_over_all_probes_is_exact():
    class Scripted:
        """Follows a list of turns, and lists the turns that it might have taken after them."""

        def __init__(self, turns):
            self.turns, self.taken, self.chance = turns, [], Fraction(1)

        def choice(self, children):
            if len(self.taken) < len(self.turns):
                self.taken.append(self.turns[len(self.taken)])
            else:
                scripts.extend([*self.taken, k] for k in range(1, len(children)))
                self.taken.append(0)
            self.chance /= len(children)
            return children[self.taken[-1]]

    tree, scripts, nodes, solutions = Queens(6), [[]], 0, 0
    while scripts:
        random = Scripted(scripts.pop())
        guessed = probe(tree, random)
        nodes += guessed[0] * random.chance
        solutions += guessed[1] * random.chance
    assert (nodes, solutions) == (153, 4)


def test_the_interval_is_two_standard_errors_wide_each_way():
    found = estimate_from([8, 12] * 50)  # the standard deviation is 2.01, of a hundred samples
    assert [found.low, found.mean, found.high] == pytest.approx(
        [Decimal("9.606"), 10, Decimal("10.394")], abs=Decimal("0.001")
    )
    assert not found.lopsided
    assert estimate_from([1] * 99 + [10**6]).lopsided


def test_time_is_the_measured_cost_of_a_node_times_the_nodes():
    timing = Timing("recursive", nodes=1000, solutions=0, seconds=0.25, finished=False)
    assert timing.predict(estimate_from([4000, 4000])).mean == 1


def test_set_up_is_paid_once_and_not_at_every_node():
    timing = Timing("recursive", nodes=1000, solutions=0, seconds=0.75, finished=False, set_up=0.5)
    assert timing.predict(estimate_from([4000, 4000])).mean == 1.5


def test_a_search_that_ends_shows_its_exact_counts_and_no_doubt_about_them(capsys):
    assert main(["estimate", "--problem", "queens", "--n", "2", "--probes", "2"]) == 0
    text = capsys.readouterr().out
    assert ["nodes", "3", "3"] in map(str.split, text.splitlines())
    assert "does not show that there is none" not in text


def test_json_has_plain_numbers_inside_their_intervals(capsys):
    found = estimate(capsys, "--problem queens --n 14 --probes 3000")
    assert (found["format"], found["upper_limit"], found["exact"]) == (1, False, None)
    for name in ("nodes", "solutions", "seconds"):
        low, high = found[f"{name}_interval"]
        assert 0 < low < found[name] < high
    assert found["nodes"] == pytest.approx(TREE_SIZES[14], rel=0.1)
    assert found["solutions"] == pytest.approx(365596, rel=0.5)


@pytest.mark.parametrize("solver", ["recursive", "callback", "stack", "template"])
def test_each_style_of_the_one_search_can_be_timed(capsys, solver):
    found = estimate(capsys, f"--problem queens --n 6 --probes 2 --solvers {solver}")
    assert (found["solver"], found["exact"]) == (solver, {"nodes": 153, "solutions": 4})


def test_a_seed_repeats_an_estimate(capsys):
    first, again, other = (
        estimate(capsys, f"--problem queens --n 6 --probes 300 --seed {seed}") for seed in (1, 1, 2)
    )
    assert first["nodes"] == again["nodes"] != other["nodes"]


def test_no_probe_at_a_solution_is_not_called_no_solution(capsys):
    assert main(["estimate", "--problem", "langford", "--n", "5", "--probes", "50"]) == 0
    text = capsys.readouterr().out
    assert ["solutions", "unknown"] in (line.split()[:2] for line in text.splitlines())
    assert "No probe reached a solution" in text
    assert estimate(capsys, "--problem langford --n 5 --probes 50")["solutions_interval"] is None


def test_branch_and_bound_gets_an_upper_limit(capsys):
    visits = []
    list(golomb(8, lambda: visits.append(None)))
    found = estimate(capsys, "--problem golomb --n 8 --probes 2000")
    assert found["upper_limit"]
    assert "upper limits" in found["notes"][0]
    assert len(visits) < found["nodes_interval"][1]


def test_a_small_branch_and_bound_is_just_searched(capsys):
    visits = []
    rulers = list(golomb(5, lambda: visits.append(None)))
    found = estimate(capsys, "--problem golomb --n 5")
    assert (found["nodes"], found["solutions"]) == (len(visits), len(rulers))
    assert not found["upper_limit"]


def test_a_tree_too_large_for_a_float_and_too_deep_for_recursion(capsys):
    found = estimate(capsys, "--problem gridwalk --n 4000 --moves NE --probes 2")
    assert abs(Decimal(found["nodes"]) / 2**4001 - 1) < Decimal("1e-6")
    assert found["solver"] == "template"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--problem queens --n 1000000 --timeout 0.05", "too large to probe"),
        ("--problem queens --n 4..6", "one instance"),
        ("--problem queens --probes 1", "--probes"),
        ("--problem langford --solvers cpsat", "recursive or stack or template"),
        ("--problem queens --solvers bfs", "recursive or callback or stack or template"),
        ("--problem queens --solvers stack,template", "one depth-first search"),
    ],
)
def test_refusals(capsys, options, cause):
    assert main(["estimate", *options.split()]) == 2
    assert cause in capsys.readouterr().err


def test_an_estimate_can_be_saved(tmp_path):
    ran = run("estimate --problem queens --n 6 --output", tmp_path / "e.json")
    assert "95% interval" in ran.out
    assert json.loads((tmp_path / "e.json").read_text())["exact"] == {"nodes": 153, "solutions": 4}
