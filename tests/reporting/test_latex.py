import re
import shutil
import subprocess

import pytest

from cpcompare.reporting.document import Drawing, Note, Table
from cpcompare.reporting.latex import as_latex

NAMES = ["python-constraint-tuned", "mac-mrv-degree-lcv", "WWW_MMM" * 9, *"abcdefghijkl"]
WIDE = Table(
    {"n": [str(n) for n in range(120)]}
    | {name: [f"{at * 1000 + n:,} ms" for n in range(120)] for at, name in enumerate(NAMES)}
)


def test_a_split_table_loses_no_cell():
    text = as_latex([WIDE])
    cells = [cell for column in list(WIDE.columns.values())[1:] for cell in column]
    assert sorted(re.findall(r"[\d,]+ ms", text)) == sorted(cells)
    assert text.count(r"\begin{tabular}") > 3


@pytest.mark.parametrize(
    ("name", "needs"), [("Nguyễn", True), ("Иванов", True), ("5 µs ±1%", False)]
)
def test_letters_that_pdflatex_may_lack_are_announced(name, needs):
    assert ("xelatex" in as_latex([Note(name)])) is needs


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_everything_fits_the_page_of_an_article(tmp_path):
    blocks = [WIDE, Note("see " + "a/long_path" * 20), Drawing("[#" * 50 + "\n\n*" + "." * 70)]
    page = rf"\documentclass{{article}}\begin{{document}}{as_latex(blocks)}\end{{document}}"
    (tmp_path / "page.tex").write_text(page)
    line = ["pdflatex", "-interaction=nonstopmode", "page.tex"]
    ran = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, re.findall("Overfull.*", ran.stdout)) == (0, [])
