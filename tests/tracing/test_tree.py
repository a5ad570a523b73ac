import io
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cpcompare.cli import main
from cpcompare.core.selection import select
from cpcompare.handwritten.csp.network import Network
from cpcompare.handwritten.csp.search import Event, search
from cpcompare.handwritten.csp.strategy import parse
from cpcompare.handwritten.queens_network import network
from cpcompare.problems import load
from cpcompare.problems.common.scene import scene_of, solution_svg
from cpcompare.problems.solvers import choose
from cpcompare.tracing.events import EventType
from cpcompare.tracing.legend import LOOKS, glyph
from cpcompare.tracing.recorder import Extent, record
from cpcompare.tracing.recording import Fate
from tests.support import solving
from tests.support.cli import run

ROOT = Path(__file__).parents[2]
SVG = "{http://www.w3.org/2000/svg}"
SMALL = {
    "queens": {"n": 5},
    "gridwalk": {"n": 4},
    "subset-sum": {"numbers": "5,-3,10,12,0,8", "target": "15"},
    "coloring": {"graph": "petersen", "colors": 3},
    "hamiltonian": {"graph": "cube:3"},
    "sudoku": {},
    "langford": {"n": 4},
    "knapsack": {"n": 7},
    "tsp": {"n": 6},
    "golomb": {"n": 5},
}
OWN_PROBLEM = """
from cpcompare.handwritten.template import Tree

PARAMETERS = {"letters": "ab"}

class Words(Tree):
    def __init__(self, letters):
        super().__init__()
        self.letters = letters
        print("noise")
    def candidates(self): return self.letters.split("/") if "/" in self.letters else self.letters
    def accepts(self, letter): return letter not in self.prefix and 1 / (letter != "!")
    def choose(self, letter): self.prefix.append(letter)
    def undo(self): self.prefix.pop()
    def solution(self): return tuple(self.prefix) if len(self.prefix) == 2 else None

def check(solution, letters): return None
SOLVERS = [Words]
"""


@pytest.fixture
def tree(capsys):
    def run(options, *more):
        assert main(["tree", "--problem", *options.split(), *map(str, more)]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def own_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "words.py"
    path.write_text(OWN_PROBLEM)
    return path


def recorded(name, solver, options):
    problem = load(name)
    selection = select(problem, options)
    [instance], [chosen] = selection.instances, choose(problem, solver, selection.mode)
    scene = scene_of(problem, instance)
    return selection, scene, record(selection, chosen, scene, Extent(9000, 60, 50_000))


def numbers_in(text):
    return [int(number) for number in re.findall(r"[○■◆★◌] (\d+)", text)]


def test_four_queens_has_seventeen_nodes_numbered_depth_first(tree):
    text = tree("queens --n 4 --solvers recursive")
    assert numbers_in(text) == list(range(1, 18))
    assert re.findall(r"★ (\d+)", text) == ["9", "13"]
    assert "17 nodes, 2 solutions, 4 dead ends, 44 rejected" in text  # 15 * 4 tries, less 16
    for term in ("problem state", "solution state", "answer state"):
        assert term in " ".join(text.split())


def test_breadth_first_numbers_level_by_level():
    *_, recording = recorded("queens", "bfs", {"n": 5})
    depths = [node.depth for node in recording.nodes if node.number]
    assert depths == sorted(depths)
    assert list(Counter(depths).values()) == [1, 5, 12, 14, 12, 10]  # OEIS A319284


@pytest.mark.parametrize(
    ("name", "solver"),
    [
        *((name, solver) for name in SMALL for solver in ("recursive", "bfs")),
        *((name, "best-first") for name in ("knapsack", "tsp", "golomb")),
        *((name, rung) for name in ("queens", "langford") for rung in ("cbj", "fc-cbj", "mac")),
        *((name, "callback") for name in ("queens", "gridwalk")),
        ("coloring", "mrv"),
        ("sudoku", "fc-mrv"),
    ],
)
def test_nodes_and_answers_are_those_of_a_comparison(name, solver):
    selection, _, recording = recorded(name, solver, SMALL[name])
    case = name, solver, selection.mode
    args = selection.instances[0].args
    assert recording.size == solving.nodes(*case, **args)
    assert recording.count(Fate.ANSWER) == len(solving.solutions(*case, **args))
    assert recording.count(Fate.LIVE) == 0


@pytest.mark.parametrize("solver", ["bt-mrv", "fc", "mac-mrv"])
def test_the_values_left_at_each_node_are_those_of_the_search(solver):
    expected = []

    def listen(step):
        if step.event is Event.NODE:
            expected.append(step.domains)
        elif step.event is Event.PRUNE:
            expected[-1] = step.domains

    list(search(Network(*network(6)), parse(solver), None, listen))
    *_, recording = recorded("queens", solver, {"n": 6})
    left = {None: recording.domains}
    for node in filter(lambda node: node.number, recording.nodes):
        left[node] = node.narrow(left[node.parent])
    found = [{x: tuple(values) for x, values in domains.items()} for domains in left.values()]
    assert found[1:] == expected


def test_two_solvers_stand_side_by_side(tree):
    text = tree("queens --n 8 --solvers bt,fc --max-nodes 3000 --hide-rejected")
    assert re.search(r"bt \(backtracking\) +fc \(forward checking\)", text)
    assert "bt: 2,057 nodes, 92 solutions" in text
    assert "fc: 1,725 nodes, 92 solutions" in text
    assert "rejected" not in text


def test_a_backjump_names_the_node_that_it_lands_on():
    *_, recording = recorded("queens", "cbj", {"n": 6})
    jump = next(step for step in recording.steps if step.target)
    # After 0 2 4 1 3, rows 0 to 3 attack all of row 5: it is row 3 that must change.
    assert (jump.type, jump.node.depth, jump.target.depth) == (EventType.JUMP, 5, 3)


def test_a_dead_end_with_no_candidates_blames_no_variable(tree, tmp_path):
    puzzle = tmp_path / "clash.txt"
    puzzle.write_text("11" + "." * 14)
    assert "Dead end: the givens clash" in tree("sudoku --format html --input", puzzle)


def test_first_mode_stops_at_the_first_solution(tree):
    text = tree("queens --n 4 --mode first")
    assert numbers_in(text) == list(range(1, 10))
    assert "Cut off" not in text


def test_bounds_are_in_the_users_terms(tree, tmp_path):
    items = tmp_path / "items.csv"
    items.write_text("name,value,weight\na,4.5,3\nb,2.5,2\nc,1.5,2\ncapacity,,4\n")
    text = tree("knapsack --input", items)
    assert "root  bound ≤ 5.7" in text  # a, and half of b, rounded down
    assert "a = leave  cut: bound ≤ 4, best 4.5" in text
    assert "optimum 4.5" in text


@pytest.fixture
def items(tmp_path):
    """The dive takes a alone, worth 5. The optimum is b and c, worth 6. Leaving a and b is 3."""
    path = tmp_path / "items.txt"
    path.write_text("name,value,weight\na,5,3\nb,3,2\nc,3,2\ncapacity,,4\n")
    return path


@pytest.mark.parametrize("format", ["text", "svg", "dot", "html"])
def test_every_format_says_what_the_dive_found(tree, items, format):
    options = f"knapsack --max-nodes 2 --format {format} --input"
    assert "dives depth first to a solution worth 5" in tree(options, items, "--solvers", "bfs")
    assert "dive" not in tree(options, items, "--solvers", "template,best-first")


def test_a_cut_by_the_dive_is_told_from_a_cut_by_an_answer(tree, items):
    text = tree("knapsack --solvers bfs --input", items)
    assert "b = leave  cut: bound ≤ 3, dive 5" in text
    assert "c = leave  cut: bound ≤ 3, best 6" in text
    page = tree("knapsack --solvers bfs --format html --input", items)
    assert "dive found a solution worth 5. Start at the root" in page
    assert "the bound 3 is worse than the dive's 5" in page
    assert "a solution, as good as the dive's at 5" in page
    assert "a solution, the best so far at 6" in page


def test_each_output_is_written_in_the_format_of_its_extension(tree, tmp_path):
    svg, dot = tmp_path / "a.svg", tmp_path / "a.gv"
    assert "5 nodes" in tree(
        "gridwalk --n 4 --moves N --format text --output", svg, "--output", dot
    )
    assert ElementTree.parse(svg).getroot().tag == f"{SVG}svg"
    assert dot.read_text(encoding="utf-8").startswith("digraph")


def test_a_text_file_has_the_real_symbols_and_the_terminal_its_own(monkeypatch, tmp_path):
    screen, saved = io.TextIOWrapper(io.BytesIO(), encoding="ascii"), tmp_path / "tree.txt"
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setattr("sys.stdout", screen)
    command = ["tree", "--problem", "golomb", "--n", "4", "--output"]
    assert main([*command, str(saved)]) == 0
    assert "├─○ 2  mark 2 = 1  bound ≥ " in saved.read_text(encoding="utf-8")
    assert main([*command, str(tmp_path / "tree.svg"), "--format", "text"]) == 0
    assert "+-o 2  mark 2 = 1  bound >= " in screen.buffer.getvalue().decode()


def test_a_file_is_reported_only_once_it_is_written(monkeypatch, tmp_path):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    command = "tree --problem queens --n 4 --output", tmp_path / "tree.svg"
    assert "tree.svg, template: 17 nodes" in run(*command).err
    monkeypatch.setattr("os.fsync", full_disk)
    ran = run(*command)
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "no space left" in ran.err


def test_the_picture_never_overwrites_the_input(items):
    before = items.read_bytes()
    ran = run("tree --problem knapsack --input", items, "--output", items)
    assert (ran.code, items.read_bytes()) == (2, before)
    assert "would overwrite" in ran.err


@pytest.mark.parametrize("options", ["queens --n 1000000", "gridwalk --n 1000000 --solvers bfs"])
def test_a_large_tree_is_cut_and_says_so(tree, options):
    text = tree(options, "--max-nodes", 60)
    assert sorted(numbers_in(text)) == list(range(1, 61))
    assert "Cut off at --max-nodes 60" in text
    assert len(text) < 20_000


def test_a_tree_that_just_fits_is_not_called_cut(tree):
    assert "Cut off" not in tree("queens --n 4 --max-nodes 17")
    assert "Cut off" in tree("queens --n 4 --max-nodes 16")


def test_a_slow_search_is_cut_by_the_timeout(tree):
    assert "Cut off at --timeout 1e-06" in tree("queens --n 30 --timeout 0.000001")


def test_long_runs_of_rejections_do_not_swell_the_page(tree):
    assert len(tree("queens --n 1000 --max-nodes 200 --format html")) < 400_000


def test_svg_has_a_shape_for_each_node_and_rejection(tree):
    picture = ElementTree.fromstring(tree("queens --n 4 --solvers stack,fc --format svg"))
    groups = [group for group in picture.iter(f"{SVG}g") if group.get("class")]
    assert Counter(group.get("class") for group in groups[: 17 + 44]) == {
        "node inner": 11,
        "node dead-end": 4,
        "node answer": 2,
        "rejected": 44,
    }
    assert [int(group.find(f"{SVG}text").text) for group in groups[17 + 44 :]] == list(range(1, 18))


def test_fates_differ_without_their_colours():
    outlines = {re.sub(r'"#\w+"', "", glyph(fate)) for fate in Fate}
    assert len(outlines) == len({look.ascii for look in LOOKS.values()}) == len(Fate)


def test_a_users_tree_is_drawn_and_its_text_stays_text(tree, own_problem):
    options = ("--letters", '<b>&lt;/"\\N\x07')
    picture = ElementTree.fromstring(tree("", own_problem, *options, "--format", "svg"))
    assert {"<b>&lt;", '"\\N '} <= {text.text for text in picture.iter(f"{SVG}text")}
    assert "noise" not in tree("", own_problem, *options)


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_reads_the_dot_and_shows_its_text_unchanged(tree, own_problem):
    source = tree("", own_problem, "--letters", '&lt;/"\\N', "--format", "dot")
    drawn = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    texts = {text.text for text in ElementTree.fromstring(drawn.stdout).iter(f"{SVG}text")}
    assert {"x0 = &lt;", 'x1 = "\\N', "1", "5"} <= texts


def test_a_bug_in_a_users_tree_is_one_line(capsys, own_problem):
    assert main(["tree", "--problem", str(own_problem), "--letters", "a!"]) == 2
    assert "ZeroDivisionError: division by zero (words.py, line 12)" in capsys.readouterr().err


def test_a_users_network_is_drawn_in_its_own_names(tree):
    text = tree("", ROOT / "examples" / "map_coloring.py")
    assert "2  WA = red" in text
    assert "18 solutions" in text


@pytest.mark.parametrize("name", SMALL)
def test_every_problem_draws_its_solutions_and_explains_its_rejections(name):
    selection, scene, recording = recorded(name, "template", SMALL[name])
    problem, instance = selection.problem, selection.instances[0]
    solutions = solving.solutions(name, "stack", selection.mode, **instance.args)[:3]
    pictures = {solution_svg(problem, instance, solution) for solution in solutions}
    assert len(pictures) == len(solutions)
    assert all(ElementTree.fromstring(picture).tag == f"{SVG}svg" for picture in pictures)
    scene.prepare()
    for node in recording.nodes:
        if node.fate is Fate.REJECTED:
            path, above = {}, node.parent
            while above.parent:
                path, above = {above.variable: above.value, **path}, above.parent
            reason, shapes = scene.objection(path, node.variable, node.value)
            assert reason
            assert shapes


def test_no_drawing_of_a_huge_or_wrong_solution():
    queens = load("queens")
    four, huge = select(queens, {"n": "4,101"}).instances
    assert solution_svg(queens, four, (0, 1, 2, 3)) is None
    assert solution_svg(queens, huge, tuple(2 * row % 101 for row in range(101))) is None


def test_a_terminal_without_box_characters(monkeypatch):
    screen = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setattr("sys.stdout", screen)
    assert main(["tree", "--problem", "golomb", "--n", "4"]) == 0
    text = screen.buffer.getvalue().decode()
    assert "+-o 2  mark 2 = 1  bound >= " in text
    assert "\\u" not in text


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, ROOT / "compare.py", "tree", "--problem", "queens"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "--max-nodes", "3000"], **pipes) as process:
        assert process.stdout.readline().strip() == b"queens, n=8"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("queens --solvers cpsat", "cpsat has no tree to draw"),
        ("queens --solvers min-conflicts --mode first", "no tree to draw"),
        ("sudoku --solvers plain", "plain has no tree to draw"),
        ("queens --solvers bt,fc,mac", "one solver or two"),
        ("queens --n 4..6", "one instance"),
        ("queens --max-nodes 0", "--max-nodes"),
        ("queens --n 5000 --solvers fc", "cannot take this instance"),
        ("coloring --solvers template,fc", "fc runs in mode"),
        ("queens --output tree.png", "end it in .svg"),
        ("queens --n 5000 --solvers fc --output nowhere/tree.svg", "cannot write"),
    ],
)
def test_refusals_are_one_line_and_write_nothing(capsys, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["tree", "--problem", *options.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
    assert cause in err


def test_rejections_that_are_sent_in_runs_land_under_their_own_nodes():
    *_, recording = recorded("queens", "template", {"n": 8})
    assert recording.count(Fate.REJECTED) == 8 * (2057 - 92) - 2056  # the tries, less the nodes
    for node in recording.nodes:
        if node.children:
            assert [child.value for child in node.children] == list(range(8))
