import csv
import io
import json
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.comparing.report import Report
from cpcompare.comparing.results import Comparison, Result
from cpcompare.comparing.saved import read_report
from cpcompare.core.errors import InputError
from cpcompare.core.files import write_file
from cpcompare.core.status import Cause, Status, Verdict
from cpcompare.core.values import Mode
from cpcompare.reporting.formats import FORMATS
from tests.support.cli import ROOT, run

SAVED = ROOT / "tests" / "fixtures" / "report-format-1.json"


def report_of(*results, sizes=(8,), title="n=8"):
    case = Comparison("queens", {}, Mode.COUNT, Verdict.AGREE, None, results, title)
    return Report(
        Verdict.AGREE, tuple(replace(case, instance={"n": n}, swept=("n",)) for n in sizes)
    )


def row(name="stack", **fields):
    timing = {"seconds": 0.002, "build_seconds": 0.001, "samples": (0.001, 0.002, 0.003)}
    return Result(name, Status.OK, **{"count": 92, **timing, **fields})


def test_a_row_shows_time_spread_building_and_ratio():
    table = report_of(row(nodes=2057, peak_memory_mb=11.2), row("slow", seconds=3.0)).render()
    assert "stack 92 2.00 ms ±50% 1.00 ms 1.00x 2,057 11 MB ok" in " ".join(table.split())
    assert "1,500x" in table


@pytest.mark.parametrize("sizes", [(8,), (8, 9)])
def test_a_table_says_when_the_machine_changed_speed_between_rows(sizes):
    def table(calibration):
        rows = row(calibration=1e-4), row("other", calibration=calibration), row("uncalibrated")
        return report_of(*rows, sizes=sizes).render()

    assert "speed varied 1.8x between rows" in table(1.8e-4)
    assert "speed varied" not in table(1.2e-4)


def test_a_sweep_is_not_split_just_to_say_that_each_size_agrees():
    table = report_of(*(row(letter * 20) for letter in "abcd"), sizes=(8, 9)).render()
    assert [line.split()[0] for line in table.splitlines() if line].count("n") == 1


@pytest.mark.parametrize("sizes", [(8,), (8, 9)])
def test_tables_fit_100_columns_and_lose_nothing(sizes):
    rows = [row(f"python-constraint-tuned-{i}", count=10**5000, nodes=10**11) for i in range(12)]
    table = report_of(*rows, sizes=sizes).render(stats=True)
    assert max(map(len, table.splitlines())) <= 100
    assert all(result.solver in table for result in rows)


def test_numbers_survive_json_exactly(tmp_path):
    fine = Decimal("0.12345678901234567890")
    report = report_of(
        row(count=2**53),
        row(count=2**53 + 1, objective=fine),
        row(count=10**5000, objective=Decimal("0.3")),
    )
    saved = report.to_dict()["comparisons"][0]["results"]
    assert [result["count"] for result in saved[:2]] == [2**53, "9007199254740993"]
    assert [result["objective"] for result in saved] == [None, str(fine), 0.3]
    write_file(tmp_path / "r.json", report.render("json"))
    assert read_report(tmp_path / "r.json") == report


def test_users_text_stays_text():
    report = report_of(row("=cmd|<b>_x&%"), title="\x1b[2J")
    assert next(csv.DictReader(io.StringIO(report.render("csv"))))["solver"] == "'=cmd|<b>_x&%"
    assert r"=cmd\|&lt;b&gt;\_x&amp;%" in report.render("markdown")
    assert r"=cmd\textbar{}\textless{}b\textgreater{}\_x\&\%" in report.render("latex")
    assert "=cmd|&lt;b&gt;_x&amp;%" in report._repr_html_()
    assert "\x1b" not in report.render()


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_1_report_opens_in_every_format(format):
    ran = run(f"--format {format} --from", SAVED)
    assert (ran.code, "python-constraint" in ran.out) == (0, True)


def test_a_format_1_report_opens_whole():
    def within(old, new):
        if isinstance(old, dict):
            return all(within(value, new[key]) for key, value in old.items())
        if isinstance(old, list):
            return all(within(*pair) for pair in zip(old, new, strict=True))
        return old == new

    assert within(json.loads(SAVED.read_text()), run("--format json --from", SAVED).json)


@given(st.data())
def test_a_damaged_report_is_refused_or_shown(tmp_path_factory, data):
    holder = whole = json.loads(SAVED.read_text())
    while True:
        key = data.draw(
            st.sampled_from(list(holder if isinstance(holder, dict) else range(len(holder))))
        )
        if not (
            isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 4))
        ):
            break
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, "x", -1, 0, 0.5, [], {}, True, [[]]]))
    path = tmp_path_factory.getbasetemp() / "damaged.json"
    path.write_text(json.dumps(whole))
    try:
        report = read_report(path)
    except InputError as error:
        assert "damaged.json" in str(error)  # noqa: PT017
    else:
        assert report.render("csv").startswith("problem,")
        assert isinstance(report.render(stats=True), str)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "r.txt").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="no space left"):
        write_file(tmp_path / "r.txt", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("verdict", Verdict)
def test_a_report_is_true_only_if_it_agrees(verdict):
    assert bool(Report(verdict, ())) is (verdict == "agree")


@pytest.mark.parametrize("sizes", [(3,), (2, 3)])
def test_giving_up_is_no_timeout_except_in_json(sizes):
    report = report_of(Result("local", Status.TIMEOUT, cause=Cause.GAVE_UP), sizes=sizes)
    assert ("gave up" in str(report), "timeout" in str(report)) == (True, False)
    assert report.to_dict()["comparisons"][0]["results"][0]["status"] == "timeout"


def test_long_titles_are_whole_in_data_and_distinct_in_tables():
    titles = [f"text={'a' * 200}{letter}{'a' * 200}" for letter in "xy"]
    reports = [report_of(Result("stack", Status.OK), title=title) for title in titles]
    assert len({str(report).splitlines()[0] for report in reports}) == 2
    assert all(len(str(report)) < 400 for report in reports)
    assert titles[0] in reports[0].render("csv")
