import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from cpcompare.workers.worker import cache_folder
from tests.support.libraries import lacked_by

os.environ["NUMBA_CACHE_DIR"] = cache_folder()  # compile once, for tests and their workers alike

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--shared", metavar="FOLDER", help="folder of public files to test on")


@pytest.fixture(scope="session")
def shared(request):
    folder = request.config.getoption("--shared")
    if folder is None:
        pytest.skip("needs the public files: pass --shared=FOLDER")
    return Path(folder).resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test that stops at importing a library which this system lacks."""
    try:
        return (yield)
    except Exception as error:
        if why := lacked_by(error):
            pytest.skip(why)
        raise


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Likewise for a whole file."""
    report = yield
    if report.failed and (why := lacked_by(report.call.excinfo.value)):
        report.outcome, report.longrepr = "skipped", (str(collector.path), 0, why)
    return report


def pytest_make_parametrize_id(val):
    """Keep a file's contents out of a test's name, which Windows limits in length."""
    if isinstance(val, str | bytes) and len(val) > 60:
        return ascii(val[:60])
    return None
