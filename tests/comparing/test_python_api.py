"""Functions, problems and instances from memory, and the workers that are kept between calls."""

import os
import shutil
import subprocess
import sys
from functools import partial

import networkx
import numpy
import psutil
import pytest

import cpcompare
from cpcompare.workers import reserve
from tests.support.cli import ROOT, run
from tests.support.held_count import ended

PUZZLE = "000006080600020075000509006300005200180000067007600009200804000810060004040200000"
TRIANGLE = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
DISTANCES = [[0, 1, 9, 1.5], [1, 0, 1, 9], [9, 1, 0, 1], [1.5, 9, 1, 0]]
QUEENS = """
from itertools import permutations
def safe(board):
    return all(len({{c + s * r for r, c in enumerate(board)}}) == len(board) for s in {slopes})
def mine(n):
    return list(filter(safe, permutations(range(n))))
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    reserve.end_all()


def answer(report):
    row = report.rows()[0]
    return row["count"] if row["objective"] is None else row["objective"]


def test_instances_come_from_memory():
    colourings = partial(cpcompare.compare, "coloring", colors=3, solvers="stack")
    for graph in (
        networkx.cycle_graph("abc"),
        TRIANGLE,
        numpy.array(TRIANGLE, float),
        [(0, 1), (1, 2), (2, 0)],
    ):
        assert answer(colourings(graph=graph)) == 6
    assert (
        answer(colourings(graph=[(4, 3), (0, 1), (1, 2), (2, 3)])) == 48
    )  # a path, with no header
    assert answer(colourings(graph=list(networkx.grid_2d_graph(2, 2).edges))) == 18
    assert answer(colourings(graph=[[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]])) == 0
    assert answer(cpcompare.compare("sat", clauses=[[1, -2], [2, 3]], solvers="dpll")) == 4
    assert answer(colourings(graph={"a b": ["<c>"], "d": []})) == 18
    assert answer(colourings(input=networkx.grid_2d_graph(2, 2))) == 18
    several = colourings(graph=[networkx.path_graph(2), networkx.empty_graph(2)])
    assert [row["count"] for row in several.rows()] == [6, 9]
    for keyword in ("distances", "input"):
        assert answer(cpcompare.compare("tsp", solvers="stack", **{keyword: DISTANCES})) == 4.5
    cells = numpy.array(list(map(int, PUZZLE)))
    solved = cpcompare.solve("sudoku", puzzle=PUZZLE.replace("0", "."))
    assert all(given in (0, value) for given, value in zip(cells, solved, strict=True))
    for options in ({"input": PUZZLE}, {"grid": cells.reshape(9, 9)}, {"grid": cells.tolist()}):
        assert cpcompare.solve("sudoku", **options) == solved


@pytest.mark.parametrize(
    ("problem", "options", "cause"),
    [
        ("coloring", {"graph": networkx.DiGraph([(1, 2)])}, "<graph>"),
        ("coloring", {"graph": networkx.Graph([(1, "1")])}, "print alike"),
        ("coloring", {"matrix": [[0, 1], [0, 0]]}, "not symmetric"),
        ("coloring", {"graph": [[1, 3], [0, 2], [1, 3], [0, 2]]}, "edges or each vertex"),
        ("coloring", {"graph": {"WA": "NT"}}, "a list of neighbours"),
        ("queens", {"solvers": [[(0,)]]}, "neither a name nor a function"),
        ("coloring", {"graph": 3}, "not a file name"),
        ("coloring", {"graph": TRIANGLE, "input": "a.txt"}, "not both"),
        ("sudoku", {"puzzle": PUZZLE[1:]}, "<puzzle>"),
        ("queens", {"solvers": lambda a, b, c: 0}, "cannot be given"),
        (lambda size: None, {}, "needs a value for size"),
        (lambda: 5, {}, "must return"),
        (5, {}, "not a int"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(problem, options, cause):
    with pytest.raises(cpcompare.InputError, match=cause):
        cpcompare.compare(problem, **options)


def test_a_function_is_a_row_and_is_never_run_stale():
    names = {"__name__": "__main__"}
    for slopes, verdict in (((1, -1), "agree"), ((1,), "disagree"), ((1, -1), "agree")):
        exec(QUEENS.format(slopes=slopes), names)
        report = cpcompare.compare("queens", n=5, solvers=["stack", names["mine"]])
        assert ([row["solver"] for row in report.rows()], report.verdict) == (
            ["stack", "mine"],
            verdict,
        )
    report.save("run.json")
    assert "No change in 1 row" in run("--baseline run.json").out


def test_a_problem_comes_from_a_function_a_pair_or_a_class():
    def network(n, total=3):
        return dict.fromkeys(range(n), range(2)), [cpcompare.Sum(range(n), "==", total)]

    def cheapest():
        return {"x": range(2, 5)}, [], cpcompare.Minimize({"x": 3})

    class Singles:
        PARAMETERS = {"n": 3}  # noqa: RUF012
        check = staticmethod(lambda solution, n: solution[0] < n)
        SOLVERS = {"all": lambda n: [(k,) for k in range(n)]}  # noqa: RUF012

    report = cpcompare.compare(network, n=range(4, 7), solvers="fc")
    assert [row["count"] for row in report.rows()] == [4, 10, 20]
    assert "def network(n, total=3)" in report.sources[0].text
    assert cpcompare.solve(cheapest, solver="bt").objective == 6
    assert cpcompare.solve(network(3), solver="bt", all=True) == [(1, 1, 1)]
    assert answer(cpcompare.compare(Singles, n=4)) == 4
    report.save("run.json")
    assert str(cpcompare.load("run.json")) == str(report)
    assert "only in memory" in run("--baseline run.json").err


@pytest.mark.parametrize("edited", ["p.py", "helper.py", "late.py", "data.txt"])
def test_a_file_that_is_edited_between_calls_is_never_run_stale(tmp_path, edited):
    files = {
        "p.py": "import helper\nDATA = int(open('data.txt').read())\ndef check(s): pass\n"
        "def a():\n    import late\n    return 1 + helper.K + late.K + DATA\nSOLVERS = [a]\n"
        "LATE = int(open('late.py').read()[-1])\n"
        "def published(): return 1 + helper.K + DATA + LATE, 'this test'",
        "helper.py": "K = 1",
        "late.py": "K = 1",
        "data.txt": "1",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert answer(cpcompare.compare("p.py")) == 4
    stamp = (tmp_path / edited).stat().st_mtime_ns
    (tmp_path / edited).write_text(
        files[edited].replace("1 +", "2 +").replace("= 1", "= 2") if edited != "data.txt" else "2"
    )
    os.utime(tmp_path / edited, ns=(stamp, stamp))  # the same size and date
    report = cpcompare.compare("p.py")
    assert (answer(report), report.verdict) == (5, "agree")


def test_a_worker_is_kept_but_not_its_state_and_not_past_a_new_environment(tmp_path, monkeypatch):
    (tmp_path / "p.py").write_text(
        "import os\nseen = set()\nPARAMETERS = dict(k=0)\ndef check(s, k): pass\n"
        "def a(k):\n    seen.add(k)\n    return os.getpid() * 10 + len(seen)\nSOLVERS = [a]"
    )
    first, second = (answer(cpcompare.compare("p.py", k=k)) for k in (1, 2))
    monkeypatch.setenv("ANYTHING", "new")
    assert second == first != answer(cpcompare.compare("p.py"))
    assert ended(first // 10)


def test_a_kept_worker_gets_the_limits_of_the_new_call():
    assert cpcompare.compare("queens", n=6, solvers="stack")
    assert (
        cpcompare.compare("queens", n=6, solvers="stack", memory=5).rows()[0]["status"] == "memory"
    )


def test_an_edit_to_one_of_our_searches_is_run_at_the_next_call(tmp_path):
    for folder in ("cpcompare", "handwritten", "models"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    script = (
        "import cpcompare\n"
        "def count(): return cpcompare.compare('queens', n=6, solvers='stack').rows()[0]['count']\n"
        "before = count(), count()\n"
        "with open('handwritten/queens.py', 'a') as out: out.write('stack = lambda n: iter(())')\n"
        "print(*before, count())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"4", b"4", b"0"]


def test_kept_workers_die_with_their_parent():
    script = "import cpcompare; cpcompare.compare('queens', n=4, solvers='stack'); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script], cwd=ROOT, **pipes) as parent:
        parent.stdout.readline()
        family = psutil.Process(parent.pid).children(recursive=True)
        assert family
        parent.kill()
    assert ended(*(member.pid for member in family))


def test_solve_gives_checked_solutions_or_says_why_not():
    assert cpcompare.solve("queens", n=4, all=True) == [(1, 3, 0, 2), (2, 0, 3, 1)]
    assert str(cpcompare.solve("queens", n=4)).splitlines()[0] == ". Q . ."
    assert (cpcompare.solve("queens", n=3), len(cpcompare.solve("queens", limit=5))) == (None, 5)
    with pytest.raises(TimeoutError):
        cpcompare.solve("queens", n=40, timeout=0.05)


def test_a_tree_and_a_report_show_and_save_themselves(tmp_path):
    picture = cpcompare.tree("queens", n=4)
    assert f"{picture}\n" == run("tree --problem queens --n 4").out
    assert "<script" not in picture.steps()._repr_html_()
    picture.save("tree.svg")
    assert (tmp_path / "tree.svg").read_text(encoding="utf-8") == picture._repr_svg_()
    report = cpcompare.compare("queens", n=[4, 5], solvers="stack")
    assert report.plot("growth.svg")._repr_png_().startswith(b"\x89PNG")
    assert "Nodes" in (tmp_path / "growth.svg").read_text(encoding="utf-8")
    with pytest.raises(cpcompare.InputError, match="cannot tell the format"):
        report.save("run.doc")


def cell(code):
    """What a notebook's cell defines."""
    exec(code, names := {"__name__": "__main__"})
    return names


def test_a_call_leaves_the_callers_classes_alone():
    names = cell(
        "K = 3\nclass Rule:\n    def values(self): return range(K)\n"
        "def network(): return dict(x=Rule().values()), []"
    )
    for names["K"] in (3, 4):
        assert answer(cpcompare.compare(names["network"], solvers="bt")) == names["K"]


def test_values_may_be_lambdas_and_of_a_cells_own_types(monkeypatch):
    names = cell(
        "import enum\nclass Hue(enum.Enum): A = 1; B = 2; C = 3\nclass Size:\n    n = 2\n"
        "def network(size, test): return dict.fromkeys(range(size.n), list(Hue)), [(0, 1, test)]"
    )
    for name in ("Hue", "Size"):
        monkeypatch.setattr(sys.modules["__main__"], name, names[name], raising=False)
    options = {"size": names["Size"](), "test": lambda a, b: a != b}
    report = cpcompare.compare(names["network"], solvers="bt,fc", **options)
    assert (answer(report), report.verdict) == (6, "agree")


def test_a_helper_is_fresh_in_a_bare_folder_and_if_the_caller_has_imported_it(
    tmp_path, monkeypatch
):
    (tmp_path / "bare").mkdir()
    (tmp_path / "p.py").write_text(
        "import sizes\ndef network():\n    from bare import more\n"
        "    return dict(x=range(sizes.K), y=range(more.K)), []"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for k in (2, 3):
        for name in ("sizes.py", "bare/more.py"):
            (tmp_path / name).write_text(f"K = {k}")
        theirs = __import__("sizes")
        assert len(cpcompare.solve("p.py", solver="bt", all=True)) == k * k
    assert (sys.modules.pop("sizes"), theirs.K) == (theirs, 2)


def test_a_function_sees_the_callers_modules_as_they_are_in_memory(tmp_path, monkeypatch):
    (tmp_path / "knobs.py").write_text("K = 3")
    monkeypatch.syspath_prepend(tmp_path)
    names = cell("import knobs\nknobs.K = 5\ndef network(): return dict(x=range(knobs.K)), []")
    assert answer(cpcompare.compare(names["network"], solvers="bt")) == 5
    del sys.modules["knobs"]


@pytest.mark.parametrize(("body", "words"), [("undefined(n)", "NameError"), ("None", "counted 0")])
def test_a_function_that_never_answers_fails_and_is_not_skipped(body, words):
    report = cpcompare.compare(
        "queens", n=6, solvers=["stack", cell(f"def f(n): return {body}")["f"]]
    )
    assert (report.verdict, words in report.rows()[1]["note"]) == ("disagree", True)


def test_a_function_that_takes_visit_has_its_nodes_counted():
    def mine(n, visit, placed=()):
        visit()
        if len(placed) == n:
            yield placed
        for new in range(n):
            if all(abs(new - old) not in (0, far) for far, old in enumerate(placed[::-1], 1)):
                yield from mine(n, visit, (*placed, new))

    assert cpcompare.compare("queens", n=8, solvers=mine).rows()[0]["nodes"] == 2057
