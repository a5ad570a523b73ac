import math
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure

from cpcompare.comparing.plots import panels, plot
from cpcompare.comparing.plots.growth import NOISE_FLOOR, fit
from cpcompare.comparing.plots.lettering import lettering
from cpcompare.comparing.results import GAVE_UP, Result
from cpcompare.core.status import Cause, Status
from tests.support.cli import run
from tests.support.reports import comparison, many, ok, report, sweep

SAVED = Path(__file__).parents[1] / "fixtures" / "report-format-1.json"
TIMES = "\N{MULTIPLICATION SIGN}"
NAMES = ["$x^$ costs $5", "<b>&amp;", "_hidden", "ферзи 皇后"]
KINDS = {
    "bars": lambda results: report(comparison(results)),
    "sweep": lambda results: sweep(lambda n: results),
    "many": lambda results: many(lambda k: results),
}


def texts(made):
    picture = ElementTree.fromstring(plot(made, "svg"))
    return [" ".join(label.text.split()) for label in picture.iterfind(".//{*}text") if label.text]


def drawn(panel):
    axes = Figure().add_subplot()
    panel.draw(axes)
    return axes


def points(axes):
    return [list(map(tuple, line.get_xydata())) for line in axes.lines]


def remarks(panel):
    return {key.name: key.remark for key in panel.keys}


def test_fit_recovers_a_known_growth():
    growth = fit({n: 0.001 * 3**n for n in (2, 4, 6, 8)})
    assert growth.factor == pytest.approx(3)
    assert growth.at(5) == pytest.approx(0.243)


def test_fit_is_by_least_squares():
    # The line through (0, 0), (1, 2), (2, 1), (3, 3) has slope 4 / 5.
    costs = {step: math.exp(height) for step, height in enumerate((0, 2, 1, 3))}
    assert fit(costs).slope == pytest.approx(0.8)


def test_fit_leaves_out_times_below_the_noise_floor_and_a_chance_slow_start():
    costs = {1: 5e-3, 2: 9e-5, 3: 1e-4, 4: 1e-3, 5: 4e-3, 6: 16e-3}
    assert fit(costs, NOISE_FLOOR).factor == pytest.approx(4)
    del costs[6]
    assert fit(costs, NOISE_FLOOR) is None


def test_a_fixed_overhead_at_small_sizes_does_not_flatten_the_fit():
    costs = {n: 0.005 + 1e-6 * 4**n for n in range(1, 13)}
    assert fit(costs, NOISE_FLOOR).factor == pytest.approx(4, rel=0.01)


def test_a_long_sweep_is_fitted_on_enough_sizes_to_see_through_noise():
    costs = {n: 1.05**n * (2 if n % 2 else 0.5) for n in range(150)}
    assert fit(costs).factor == pytest.approx(1.05, abs=0.005)


def test_a_sweep_gives_each_solvers_growth_in_time_and_nodes_on_log_axes():
    made = sweep(
        lambda n: [ok("slow", 1e-5 * 3**n, 2**n), ok("cpsat", 0.01 * 1.05**n, branches=7**n)],
        sizes=(9, 5, 7, 6),
    )
    time, nodes = panels(made)
    assert remarks(time) == {"slow": f"{TIMES}3.0", "cpsat": f"{TIMES}1.050"}
    assert remarks(nodes) == {"slow": f"{TIMES}2.0"}  # branches are not nodes
    assert drawn(time).get_yscale() == drawn(nodes).get_yscale() == "log"
    assert [(5, 32), (6, 64), (7, 128), (9, 512)] in points(drawn(nodes))


def test_sizes_that_multiply_grow_per_doubling():
    (time,) = panels(sweep(lambda n: [ok("square", 1e-5 * n**2)], sizes=(10, 100, 1000, 10_000)))
    assert remarks(time) == {"square": f"{TIMES}4.0"}
    assert "doubling" in time.caption
    assert drawn(time).get_xscale() == "log"


def test_whiskers_are_the_spread_without_outliers():
    (time,) = panels(sweep(lambda n: [ok("a", 0.3, samples=(1.9, 0.2, 0.3, 0.4, 0.01))], (4, 5)))
    whisker = drawn(time).collections[0].get_segments()[0]
    assert whisker.tolist() == [[4, 0.2], [4, 0.4]]


def test_a_timeout_is_marked_at_the_limit_and_neither_it_nor_a_wrong_answer_is_fitted():
    def results(n):
        late = {8: Result("a", Status.TIMEOUT), 9: Result("a", Status.SKIPPED)}
        wrong = replace(ok("b", 1e-3), status=Status.WRONG)
        return [late.get(n, ok("a", 1e-3 * 2**n)), wrong if n == 9 else ok("b", 1e-5 * 3**n)]

    (time,) = panels(sweep(results))
    assert remarks(time)["a"] == f"{TIMES}2.0"
    assert remarks(time)["b"] == f"{TIMES}3.0 (wrong)"
    lines = points(drawn(time))
    assert [(8, 2.0)] in lines
    assert [(9, 2.0)] not in lines
    assert [(9, 1e-3)] in lines


@pytest.mark.parametrize("kind", ["sweep", "many"])
def test_many_solvers_are_spread_over_panels_where_colours_and_markers_all_differ(kind):
    names = [f"solver {k}" for k in range(22)]
    found = list(panels(KINDS[kind]([ok(name, 0.1) for name in names])))
    assert [key.name for panel in found for key in panel.keys] == names
    for panel in found:
        assert len({key.sample.get_color() for key in panel.keys}) == len(panel.keys)
        assert len({key.sample.get_marker() for key in panel.keys}) == len(panel.keys)


def test_a_solver_looks_the_same_in_time_and_nodes():
    time, nodes = panels(sweep(lambda n: [ok("cpsat", 0.1), ok("mine", 0.1, n)]))
    assert nodes.keys[0].sample.get_marker() == time.keys[1].sample.get_marker()


def test_bars_show_building_apart_and_say_who_did_not_finish_or_is_wrong():
    made = report(
        comparison(
            [
                ok("model", 0.5, build_seconds=0.2, branches=442),
                replace(ok("buggy", 0.25, 17), status=Status.WRONG),
                Result("late", Status.TIMEOUT, objective=38, proven=False),
                Result("local", Status.TIMEOUT, note=GAVE_UP, cause=Cause.GAVE_UP),
                Result("greedy", Status.MEMORY),
                Result("broken", Status.ERROR),
            ]
        )
    )
    time, nodes = panels(made)
    axes = drawn(time)
    assert [bar.get_width() for bar in axes.patches] == pytest.approx([0.2, 0.3, 0.25, 2])
    assert [text.get_text() for text in axes.texts] == [
        *("200 ms", "300 ms", "250 ms, wrong", "over 2 s", "38 (unproven)"),
        *("gave up", "out of memory", "crashed"),
    ]
    assert [row.name for row in nodes.rows] == ["buggy"]


LATE = Result("a", Status.TIMEOUT, nodes=700, lower_bounds=True)


def test_a_bar_does_not_pass_a_lower_bound_off_as_a_count():
    _, nodes = panels(report(comparison([LATE, ok("b", 0.1, 900)])))
    assert [text.get_text() for text in drawn(nodes).texts] == ["at least 700", "900"]


def test_a_sweep_keeps_a_lower_bound_off_its_line():
    _, nodes = panels(sweep(lambda n: [LATE if n == 6 else ok("a", 0.1, 10 * n)], (4, 5, 6)))
    axes = drawn(nodes)
    assert points(axes) == [[(4, 40), (5, 50)], [(6, 700)]]
    assert axes.lines[1].get_markerfacecolor() == axes.lines[0].get_color()
    assert axes.get_ylim()[1] > 700
    assert "lower bound" in nodes.caption


@pytest.mark.parametrize("stats", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_a_report_explains_lower_bounds_just_when_it_shows_one(kind, stats):
    text = KINDS[kind]([LATE, ok("b", 0.1, 900)]).render(stats=stats)
    shown = kind != "sweep" or stats
    assert (bool(re.search(r">=\d", text)), "lower bounds" in text) == (shown, shown)


def test_a_sweep_does_not_pass_giving_up_off_as_a_timeout():
    results = [
        Result("local", Status.TIMEOUT, note=GAVE_UP, cause=Cause.GAVE_UP),
        Result("slow", Status.TIMEOUT),
    ]
    (time,) = panels(sweep(lambda n: results))
    assert remarks(time) == {"local": "(gave up)", "slow": ""}
    assert TIMES not in time.caption  # nothing was fitted


def test_a_file_of_many_counts_only_what_was_solved_rightly():
    rows = {1: ok("a", 0.5), 2: Result("a", Status.TIMEOUT), 3: ok("a", 0.125)}
    (panel,) = panels(many(lambda k: [rows.get(k) or replace(ok("a", 0.2), status=Status.WRONG)]))
    assert remarks(panel) == {"a": "2/4 (wrong)"}
    assert points(drawn(panel))[-1][:3] == [(0.125, 0), (0.125, 1), (0.5, 2)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_users_names_stay_text(kind, caplog):
    made = KINDS[kind]([ok(name, 0.1) for name in NAMES])
    shown = texts(made)
    assert all(any(text.startswith(name) for text in shown) for name in NAMES)
    assert plot(made, "png").startswith(b"\x89PNG")
    assert not caplog.records


def test_a_letter_that_no_font_has_is_written_as_its_code():
    name = "é\U0010fffd"
    assert lettering([name], "png")(name, 24) == "é\\U0010fffd"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "results",
    [
        [Result("a", Status.TIMEOUT), Result("b", Status.SKIPPED)],
        [ok("a", 0.0, 0), ok("b", 1e-3, 10**400, samples=(-1.0, 1e299))],
    ],
    ids=["unfinished", "extreme"],
)
def test_results_with_nothing_to_draw_still_name_their_solvers(kind, results):
    assert {"a", "b"} <= {text.split()[0] for text in texts(KINDS[kind](results))}


def test_empty_and_interrupted_reports_say_so():
    assert "Nothing was measured (interrupted)" in texts(report(interrupted=True))
    cut = sweep(lambda n: [ok("a", 0.1), ok("b", 0.1)][: 6 - n], sizes=(4, 5, 6), interrupted=True)
    assert "queens, 3 sizes, count (interrupted)" in texts(cut)


def test_a_plot_neither_reads_nor_changes_matplotlibs_settings():
    made = report(comparison([ok("a", 0.1)]))
    plain = plot(made, "svg")
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert plot(made, "svg") == plain
        assert matplotlib.rcParams["font.size"] == 30


def test_the_extension_chooses_the_format(tmp_path):
    starts = {"a.png": b"\x89PNG", "a.svg": b"<?xml", "a.PDF": b"%PDF"}
    options = [word for name in starts for word in ("--plot", tmp_path / name)]
    assert run("--from", SAVED, *options).code == 0
    for name, start in starts.items():
        assert (tmp_path / name).read_bytes().startswith(start)
