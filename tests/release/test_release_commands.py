"""The flags, solver names, JSON keys and CSV columns of release 0bcaccb. Additions pass."""

import csv
import json
import re

import pytest

from cpcompare.cli import main
from cpcompare.core.libraries import LIBRARIES
from tests.support.cli import ROOT, run
from tests.support.libraries import unusable

RELEASE = ROOT / "tests" / "fixtures" / "release-0bcaccb"
FLAGS = json.loads((RELEASE / "flags.json").read_text(encoding="utf-8"))
SOLVERS = json.loads((RELEASE / "solvers.json").read_text(encoding="utf-8"))
OUTPUTS = json.loads((RELEASE / "outputs.json").read_text(encoding="utf-8"))
MODES = r"(?:count|first|best)(?:, (?:count|first|best))*"


def flags_in(help_text):
    """The flags that a help text defines, leaving out those that its prose mentions."""
    headings = re.findall(r"^  (-\S+(?: \S+)*)", help_text, re.MULTILINE)
    return sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", " ".join(headings))))


def solvers_in(listing):
    """Each solver that `list PROBLEM` names, with its modes. A ladder solver has none listed."""
    rows = dict(re.findall(r"^  (\S+) +(.*(?:\n   .*)*)", listing, re.MULTILINE))
    solvers = {}
    for label, text in rows.items():
        text = " ".join(text.split())
        if label == "ladder":
            solvers |= {name: [] for name in re.findall(r"[\w-]+", text.partition(" runs ")[2])}
        elif label not in ("modes", "styles") and not label.startswith("--"):
            only = re.search(rf"\[({MODES})\]", text)
            solvers[label.rstrip("*")] = (only[1] if only else rows["modes"]).split(", ")
    return solvers


def key_paths(value, path=""):
    """Every key in a JSON value, as `.comparisons.results.solver`."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from key_paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, path)


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_keeps_its_flags(command, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # main would take over pytest's SIGTERM
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(FLAGS[command]) <= set(flags_in(capsys.readouterr().out))


@pytest.mark.parametrize("problem", SOLVERS)
def test_a_problem_keeps_its_solvers_and_their_modes(problem):
    current = solvers_in(run("list", problem).out)
    for name, modes in SOLVERS[problem].items():
        assert name in current
        assert set(modes) <= set(current[name]), name


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_keeps_its_json_keys_and_csv_columns(name, tmp_path, monkeypatch):
    monkeypatch.chdir(RELEASE)
    released, table = OUTPUTS[name], tmp_path / "out.csv"
    saving = ("--output", table) if "columns" in released else ()
    ran = run(f"{released['command']} --format json", *saving)
    assert ran.code == released["exit_code"], ran.err
    lost = set(released["keys"]) - set(key_paths(ran.json))
    for package, library in LIBRARIES.items():  # one that this system lacks has no version
        version = f".environment.packages.{library.distribution}"
        if version in lost and unusable(package):
            lost.remove(version)
    assert not lost
    if saving:
        header = next(csv.reader(table.read_text(encoding="utf-8-sig").splitlines()))
        assert header[: len(released["columns"])] == released["columns"]
