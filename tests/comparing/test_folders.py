"""Many files as one run."""

import json

import pytest

import cpcompare
from cpcompare.core.selection import select
from cpcompare.problems import load
from tests.support.cli import ROOT, run

QUICK = "--problem coloring --solvers stack,recursive"


@pytest.fixture(autouse=True)
def _course(tmp_path, monkeypatch):
    """Complete graphs, among what else lies in a course's folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "course" / "more").mkdir(parents=True)
    for name, n in (("k10.txt", 10), ("k2.txt", 2), ("more/k3.txt", 3)):
        edges = (f"town{a} town{b}\n" for a in range(n) for b in range(a))
        (tmp_path / "course" / name).write_text("".join(edges))
    for name in ("README.txt", "notes.md", ".DS_Store"):
        (tmp_path / "course" / name).write_text("Course files\nHave fun\n")


def optima(ran):
    return [case["results"][0]["objective"] for case in ran.json["comparisons"]]


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ("course", [2, 10, 3]),
        ("course/k10.txt course/k2.txt", [10, 2]),
        ("course/k*.txt", [2, 10]),
        ("course/k?.txt ./course/k2.txt course/more", [2, 3]),
        ("course/more --input course/k2.txt course/more/k3.txt", [3, 2]),
    ],
)
def test_files_folders_and_patterns_give_their_instances_in_order(inputs, expected):
    assert optima(run(f"{QUICK} --input {inputs} --format json")) == expected


def test_a_file_that_is_left_out_is_named_and_strict_refuses_it(tmp_path):
    (tmp_path / "course" / "cut.col").write_text("p edge 3 3\ne 1 2\ne 2")
    ran = run(f"{QUICK} --input course --format json")
    notes = " ".join(ran.json["notes"])
    assert all(name in notes and name in ran.err for name in ("cut.col", "README.txt", "notes.md"))
    assert (ran.code, len(optima(ran))) == (0, 3)
    assert run(f"{QUICK} --input course --strict").code == 2
    assert run(f"{QUICK} --input course course/cut.col").code == 2


def test_a_folder_with_no_instance_is_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    assert "holds no instance file" in run(f"{QUICK} --input empty").err
    assert "k2.txt" in run("--problem sat --input course").err


def test_files_sweep_an_option_and_a_baseline_runs_them_again():
    ran = run(
        f"{QUICK} --input course/k2.txt course/more --colors 2..3 --format json --output a.json"
    )
    counts = [
        (case["instance"]["colors"], case["results"][0]["count"])
        for case in ran.json["comparisons"]
    ]
    assert counts == [(2, 2), (3, 6), (2, 0), (3, 6)]
    assert "colors=2: 1 of 2 instances satisfiable" in run("--from a.json").out
    assert "No change in 8 rows" in run("--baseline a.json").out


def test_the_table_sets_instances_against_solvers_and_charges_for_a_timeout():
    folder = ROOT / "examples" / "formulas"
    ran = run(
        "--problem sat --mode first --solvers dpll,bt --timeout 0.5 --output a.json --input",
        folder / "pigeons-7.cnf",
        folder / "random-15.cnf",
    )
    rows = [line.split() for line in ran.out.splitlines()]
    assert ["instance", "answer", "dpll", "bt", "verdict"] in rows
    assert "timeout" in next(row for row in rows if row[:1] == ["pigeons-7"])
    with open("a.json") as file:
        report = json.load(file)
    solved = report["comparisons"][1]["results"][1]["seconds"]
    assert report["summaries"][0]["solvers"][1]["par2"] == pytest.approx((1 + solved) / 2)


def test_a_problem_file_gets_each_file_but_keeps_a_folder_that_it_expects(tmp_path):
    code = "import os\ndef check(s, input): pass\nSOLVERS = dict(a=lambda input: {}(input))\n"
    (tmp_path / "f.py").write_text(
        "PARAMETERS = dict(input='a.txt')\n" + code.format("os.path.getsize")
    )
    (tmp_path / "d.py").write_text(
        "PARAMETERS = dict(input='data')\n" + code.format("7 * os.path.isdir")
    )
    sizes = [
        (tmp_path / "course" / name).stat().st_size for name in ("k2.txt", "k10.txt", "more/k3.txt")
    ]
    report = cpcompare.compare("f.py", input="course")
    assert ([row["count"] for row in report.rows()], "notes.md" in report.notes[0]) == (sizes, True)
    assert [row["count"] for row in cpcompare.compare("d.py", input="course").rows()] == [7]


def test_check_still_takes_its_file_after_an_input(tmp_path):
    ran = run("check --problem coloring --input course/k2.txt absent.py")
    assert (ran.code, "give a Python file" in ran.err, "absent.py" in ran.err) == (2, False, True)


def test_a_public_folder_gives_each_instance_once(shared):
    selection = select(load("sat"), {"input": shared / "data" / "models" / "cnf"})
    assert (len(selection.instances), selection.left_out) == (6, ())


def test_merged_runs_over_files_keep_their_options_apart_and_show_what_was_not_run():
    files = "--problem coloring --input course/k2.txt"
    run(f"{files} course/more --solvers stack,bt --colors 2,3 --output a.json")
    run(f"{files} course/more --solvers stack --colors 4 --output b.json")
    run(f"{files} --solvers bt --colors 4 --output c.json")
    rows = cpcompare.load("a.json", "b.json", "c.json").summary()
    assert [(row["colors"], row["finished"]) for row in rows[1::2]] == [(2, 2), (3, 2), (4, 1)]
    assert (rows[-1]["par2"] > 10, "mean" in rows[-1]["seconds_lower_bounds"]) == (True, True)


def test_two_programs_of_one_name_are_not_merged(tmp_path):
    for k, sizes in enumerate(("4", "4..5")):
        (tmp_path / "p.py").write_text(
            f"PARAMETERS = dict(n=1)\ndef check(s, n): pass\nSOLVERS = dict(a=lambda n: n)  # {k}"
        )
        run(f"--problem p.py --n {sizes} --output {k}.json")
    report = cpcompare.load("0.json", "1.json")
    assert (len(report.rows()), "different code for a" in str(report)) == (3, True)
