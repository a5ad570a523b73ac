"""Spreadsheets as they are saved: .xlsx and .ods."""

import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.readers import sheet_checks, workbooks
from cpcompare.readers.source import Source, open_source
from cpcompare.readers.workbooks import workbook_text
from tests.support.cli import run
from tests.support.files import instances, ods_parts, outcome, xlsx_parts, zipped

pytest.importorskip("python_calamine")

both_kinds = pytest.mark.parametrize("parts", [xlsx_parts, ods_parts])
_ = None
SACK = [["capacity", 10], ["item", "weight", "value"], ["a", 4, 5], ["b", 7, 6]]
GRID = [[1, _, _, _], [_, _, _, _], [_, 3, _, _], [_, _, _, 4]]
NINE = [[_] * i + [i + 1] for i in range(9)]
NINE_TEXT = "".join("." * i + str(i + 1) + "." * (8 - i) for i in range(9))


@both_kinds
@pytest.mark.parametrize(
    ("problem", "rows", "text"),
    [
        (
            "knapsack",
            [
                [],
                [_, "Trip, 2026"],
                [],
                [_, "item", "weight", "value"],
                [_, "#1 a;b", 1.234, 5.0],
                [],
                [_, 'c "d"\ne', 0.1 + 0.2, "6"],
                [_, "capacity", 1000],
            ],
            "capacity 1000\nweight value\n1.234 5\n0.3 6\n",
        ),
        ("subset-sum", [[1, 250, 1e-5], ["target", 251]], "target: 251\n1 250 0.00001\n"),
        ("subset-sum", [["target: 5"], [2**53], [-3]], f"target: 5\n{2**53} -3\n"),
        (
            "hamiltonian",
            [["from", "to"], ["New York", "Rome, IT"], ["Rome, IT", "x"]],
            "a b\nb c\n",
        ),
        ("hamiltonian", [[_, "A", "B", "C"], ["A", _, 1, 1], ["B", 1], ["C", 1]], "a b\na c\n"),
        ("hamiltonian", [["1,2"], ["2,3"]], "a b\nb c\n"),
        ("tsp", [[_, "A", "B", "C"], ["A"], ["B", 1.5], ["C", 2, 3]], "0 1.5 2\n1.5 0 3\n2 3 0\n"),
        ("tsp", [["x", "y"], [0, 0], [3, 4]], "0 0\n3 4\n"),
        ("sudoku", GRID, "1........3.....4"),
        ("sudoku", [["Puzzle 12"], [], *([_, *row] for row in NINE)], NINE_TEXT),
        ("sudoku", [*NINE, [], *NINE], f"{NINE_TEXT}\n{NINE_TEXT}"),
    ],
)
def test_a_sheet_gives_what_its_text_would(tmp_path, parts, problem, rows, text):
    path = tmp_path / "book"
    path.write_bytes(zipped(parts([], rows)))
    found = instances(problem, open_source(str(path)))
    assert [each.args for each in found] == [each.args for each in instances(problem, text)]


@pytest.mark.parametrize(
    ("parts", "day"),
    [
        (xlsx_parts, f'<c s="1"><v>{(date(2026, 3, 2) - date(1899, 12, 30)).days}</v></c>'),
        (ods_parts, '<table:table-cell office:value-type="date" office:date-value="2026-03-02"/>'),
    ],
)
def test_a_date_is_no_number_and_a_message_gives_its_row(parts, day):
    text = workbook_text(zipped(parts([[], [], *SACK, ["c", day, 1]])))
    with pytest.raises(InputError, match="line 7: the weight '2026-03-02' is not a number"):
        instances("knapsack", text)


def test_a_formula_gives_its_saved_result_unless_that_is_a_placeholder():
    parts = xlsx_parts([["<c><f>2+3</f><v>5</v></c>", "<c><f>A1</f><v>0</v></c>"]])
    assert workbook_text(zipped(parts)) == "5;0\n"
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(
        "<sheets>", '<calcPr fullCalcOnLoad="1"/><sheets>'
    )
    with pytest.raises(InputError, match="cell B1 holds a formula with no saved result"):
        workbook_text(zipped(parts))


def ods_cell(attributes, inside=""):
    return f"<table:table-cell {attributes}>{inside}</table:table-cell>"


ONES = 'office:value-type="float" office:value="1" table:number-columns-repeated="{}"'
TEXT = 'office:value-type="string"'


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (xlsx_parts(SACK, [], [["notes"]]), r"2 sheets hold data \('S0', 'S2'\)"),
        (ods_parts(SACK, [["notes"]]), "2 sheets hold data"),
        (xlsx_parts([[" "]]), "empty"),
        (ods_parts([]), "empty"),
        (xlsx_parts([[1, '<c t="e"><v>#REF!</v></c>']]), "cell B1 holds the error '#REF!'"),
        (
            ods_parts(
                [[1], [ods_cell(f'{TEXT} calcext:value-type="error"', "<text:p>#N/A</text:p>")]]
            ),
            "cell A2 holds the error '#N/A'",
        ),
        (xlsx_parts([[1, "<c><f>A1</f><v/></c>"]]), "cell B1 holds a formula with no saved"),
        (ods_parts([[1, ods_cell('table:formula="of:=1"')]]), "cell B1 holds a formula with no"),
        (xlsx_parts([[1], ['<c r="XFD1048576"><v>1</v></c>']]), "XFD1048576.*limit of 2,000,000"),
        (ods_parts([[ods_cell(ONES.format(10**9))]]), "limit of 2,000,000 cells"),
        (
            ods_parts([[ods_cell(TEXT, '<text:p><text:s text:c="9000000000"/></text:p>')]]),
            "more text than",
        ),
        (xlsx_parts([["<c>" * 200]]), "nested deeper"),
        (xlsx_parts([['<c t="s"><v>7</v></c>']]), "damaged"),
        (
            xlsx_parts(SACK) | {"xl/sharedStrings.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'},
            "entities",
        ),
        (ods_parts(SACK) | {"META-INF/manifest.xml": "<encryption-data/>"}, "a password"),
        ({"word/document.xml": "<a/>"}, "no .xlsx or .ods"),
    ],
)
def test_a_workbook_that_cannot_be_trusted_is_refused_with_the_cause(parts, cause, capfd):
    with pytest.raises(InputError, match=cause):
        workbook_text(zipped(parts))
    assert capfd.readouterr().err == ""


def test_far_away_formatting_and_a_false_count_of_strings_change_nothing():
    strings = f'<sst uniqueCount="{10**15}"><si><t>a</t></si></sst>'
    parts = xlsx_parts([['<c t="s"><v>0</v></c>', 1], ['<c r="XFD1048576" s="1"/>']])
    assert workbook_text(zipped(parts | {"xl/sharedStrings.xml": strings})) == "a;1\n"


def test_the_limit_of_size_holds_for_the_archive_and_for_strings_that_cells_share(monkeypatch):
    for module in (workbooks, sheet_checks):
        monkeypatch.setattr(module, "MAX_UNPACKED", 5000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        workbook_text(zipped(xlsx_parts(SACK * 50)))
    strings = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 1000}</t></si></sst>"}
    with pytest.raises(InputError, match="more text than the limit"):
        workbook_text(zipped(xlsx_parts([['<c t="s"><v>0</v></c>'] * 6]) | strings))


def test_without_the_library_the_message_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(InputError, match=r"pip install python-calamine.*CSV"):
        workbook_text(zipped(xlsx_parts(SACK)))


def test_a_panic_in_the_library_is_a_refusal(monkeypatch):
    class Panicking:
        @staticmethod
        def from_filelike(file):
            raise BaseException("index out of bounds")

    monkeypatch.setattr("python_calamine.CalamineWorkbook", Panicking)
    with pytest.raises(InputError, match="damaged"):
        workbook_text(zipped(xlsx_parts(SACK)))


@both_kinds
@settings(max_examples=150)
@given(data=st.data())
def test_damage_to_any_bytes_gives_the_clean_result_or_a_refusal(parts, data):
    whole = zipped(parts(SACK))
    start = data.draw(st.integers(0, len(whole)))
    end = start + data.draw(st.sampled_from([0, 1, 2, 40, len(whole)]))
    try:
        text = workbook_text(whole[:start] + data.draw(st.binary(max_size=2)) + whole[end:])
    except InputError:
        return
    assert outcome("knapsack", Source("f", text)) == outcome("knapsack", workbook_text(whole))


@pytest.mark.parametrize(("parts", "name"), [(xlsx_parts, "a.xlsx"), (ods_parts, "a#1.ODS")])
def test_a_name_after_the_path_picks_one_of_several_sheets(tmp_path, parts, name):
    path = tmp_path / name
    path.write_bytes(zipped(parts([["Read me"]], [[1, 2]], [])))
    assert open_source(f"{path}#s1").text == "1;2\n"
    with pytest.raises(InputError, match="put # and the name of one"):
        open_source(str(path))
    with pytest.raises(InputError, match=r"#S2: no sheet .* choose from 'S0', 'S1'"):
        open_source(f"{path}#S2")
    path.write_text("1 2\n")
    with pytest.raises(InputError, match="no workbook"):
        open_source(f"{path}#S1")
    path.with_name(f"{name}#S1").write_text("3 4\n")
    assert open_source(f"{path}#S1").text == "3 4\n"


def test_a_chosen_sheet_is_still_a_file_to_keep_and_to_find_again(tmp_path, monkeypatch):
    (tmp_path / "trip.xlsx").write_bytes(zipped(xlsx_parts([["Read me"]], SACK)))
    monkeypatch.chdir(tmp_path)
    line = "--problem knapsack --solvers stack,dp --repeat 1 --input trip.xlsx#S1 --output"
    assert "would overwrite" in run(f"{line} trip.xlsx --format csv").err
    run(f"{line} run.json")
    monkeypatch.chdir(tmp_path.parent)
    assert "No change in 2 rows" in run("--baseline", tmp_path / "run.json").out
