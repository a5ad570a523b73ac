"""The example notebook, run by a real Jupyter kernel."""

import json

import nbformat
import pytest

from tests.support.cli import ROOT
from tests.support.libraries import require

nbclient = pytest.importorskip("nbclient")

REDEFINED = """
def my_queens(n):
    return []
cpcompare.compare("queens", n=7, solvers=["stack", my_queens]).verdict.value
"""


def test_the_example_runs_and_shows_each_result(tmp_path, monkeypatch):
    require("pysat")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "experiment.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(REDEFINED))
    nbclient.execute(notebook, cwd=str(tmp_path), timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    board, tree, own, graph, cell, plot, frame, loaded, redefined = (
        output["data"] for output in outputs if "data" in output
    )
    assert board["text/plain"].count("Q") == 8
    assert tree["image/svg+xml"].startswith("<svg")
    assert all("AGREE" in table["text/html"] for table in (own, graph, cell))
    assert "my_queens" in own["text/html"]
    assert ">120<" in graph["text/html"]  # the Petersen graph's 3-colourings
    assert all(f">{count}<" in cell["text/html"] for count in (2, 14, 90))  # OEIS A002464
    assert "image/png" in plot
    assert "dpll" in frame["text/html"]
    assert ("'agree'" in loaded["text/plain"], redefined["text/plain"]) == (True, "'disagree'")
    assert len(json.loads((tmp_path / "phase.json").read_text())["comparisons"]) == 160
