"""An option that is given twice is used twice or refused, and never dropped."""

import json

import pytest

import cpcompare
from tests.support.cli import run

QUICK = "--solvers stack,recursive --repeat 1"


@pytest.fixture
def graphs(tmp_path, monkeypatch):
    """A triangle and a path, in two files of one name."""
    monkeypatch.chdir(tmp_path)
    for folder, text in (("a", "x y\ny z\nz x\n"), ("b", "x y\ny z\n")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "graph.txt").write_text(text)
    return "--problem coloring --input a/graph.txt --input b/graph.txt"


def optima(ran):
    return [case["results"][0]["objective"] for case in ran.json["comparisons"]]


@pytest.mark.parametrize(
    "line",
    [
        "--problem queens --n 4 --n 5",
        "--problem queens --problem sudoku",
        "--problem coloring --colors 3 --colours 4",
        "--baseline a.json --baseline b.json",
        "tree --problem queens --timeout 3 --timeout 4",
        "count --problem queens --checkpoint a --checkpoint b",
        "traverse --input a --input b",
    ],
)
def test_an_option_that_cannot_repeat_is_refused(line):
    ran = run(line)
    assert (ran.code, "is given twice" in ran.err) == (2, True)


def test_the_same_value_twice_is_no_clash_and_solvers_add_up():
    ran = run("--problem queens --n 4 --n 4 --solvers stack --solvers scan,bt --format json")
    assert list(ran.rows) == ["stack", "scan", "bt"]


def test_every_input_is_solved_and_told_apart(graphs):
    ran = run(f"{graphs} {QUICK} --format json --output run.txt")
    assert optima(ran) == [3, 2]
    assert len({case["title"] for case in ran.json["comparisons"]}) == 2
    assert optima(run("--format json", *ran.json["command"])) == [3, 2]


def test_a_baseline_of_several_inputs_runs_them_all(graphs, tmp_path):
    run(f"{graphs} {QUICK} --output run.json")
    assert "No change in 4 rows" in run("--baseline run.json").out
    (tmp_path / "b" / "graph.txt").write_text("p q\nq r\nr s\ns p\np r\nq s\n")
    assert "optimum was 2, is 4" in run("--baseline run.json").out


def test_python_takes_a_list_of_inputs(graphs):
    report = cpcompare.compare("coloring", input=["a/graph.txt", "b/graph.txt"], solvers="stack")
    assert [case.results[0].objective for case in report.comparisons] == [3, 2]


def test_a_bad_second_input_is_refused_before_any_work(graphs):
    ran = run(f"{graphs} --input absent.txt")
    assert (ran.code, ran.out, "absent.txt" in ran.err) == (2, "", True)


def test_no_input_is_overwritten(graphs):
    assert "would overwrite b/graph.txt" in run(f"{graphs} --output b/graph.txt").err


def test_a_command_for_one_instance_refuses_two_files(graphs):
    assert "a single --input" in run(f"tree {graphs}").err


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(f"--problem queens --n 5 {QUICK} --output a.json")
    return json.loads((tmp_path / "a.json").read_text())


def test_every_saved_report_is_shown_with_what_differs(saved):
    run("--problem queens --n 5..6 --solvers scan --repeat 1 --timeout 3 --output b.json")
    ran = run("--from a.json --from b.json --output both.json")
    assert ran.code == 0
    for text in ("n=5, count, a.json", "2 sizes, count, b.json", "timeout was 10.0, is 3.0"):
        assert text in ran.out
    assert run("--from both.json").out == ran.out
    assert "joins several reports" in run("--baseline both.json").err


def test_two_reports_that_each_agree_can_disagree_with_each_other(saved, tmp_path):
    for row in saved["comparisons"][0]["results"]:
        row["count"] += 1
    (tmp_path / "b.json").write_text(json.dumps(saved))
    ran = run("--from a.json --from b.json")
    assert (ran.code, "a.json and b.json differ in the answer" in ran.out) == (1, True)


@pytest.mark.parametrize("depth", [450, 900, 100_000])
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_nested_too_deep_is_one_line(saved, tmp_path, depth, opening, closing):
    saved["comparisons"][0]["example"] = "HERE"
    nested = opening * depth + "1" + closing * depth
    (tmp_path / "deep.json").write_text(json.dumps(saved).replace('"HERE"', f"[{nested}]"))
    ran = run("--from deep.json --format json")
    assert (ran.code, "nested over 400 levels" in ran.err) == (2, True)


def test_files_whose_numbers_differ_only_in_the_point_do_not_clash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, values in (("euros", (1.25, 2.5)), ("cents", (125, 250))):
        (tmp_path / f"{name}.txt").write_text("2 9\n{} 4\n{} 5\n".format(*values))
        run(f"--problem knapsack --input {name}.txt {QUICK} --output {name}.json")
    assert run("--from euros.json --from cents.json").code == 0


def test_reports_of_an_edited_problem_file_accuse_no_solver(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for size, spelling in ((2, "p.py"), (3, "./p.py")):
        solvers = f"SOLVERS = dict(a=lambda: {size}, b=lambda: {size})"
        (tmp_path / "p.py").write_text(f"def check(s): pass\n{solvers}")
        run(f"--problem {spelling} --repeat 1 --output {size}.json")
    ran = run("--from 2.json --from 3.json")
    assert (ran.code, "differ in the answer" in ran.out) == (3, True)


@pytest.mark.parametrize("line", ["--exec 3", "--exec 3 --cores 2"])
def test_a_problem_file_keeps_its_parameter_named_exec(tmp_path, line):
    (tmp_path / "p.py").write_text(
        "PARAMETERS = dict(exec=1, cores=1)\ndef check(s, **_): pass\n"
        "SOLVERS = dict(a=lambda exec, cores: exec)"
    )
    assert run(f"{line} --format json --problem", tmp_path / "p.py").rows["a"]["count"] == 3
