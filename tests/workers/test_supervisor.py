"""A supervisor keeps its worker while that lives, and replaces it when it has stopped."""

import os
import time
from contextlib import closing
from operator import call
from threading import Timer

import pytest

from cpcompare.core.status import Cause, Status
from cpcompare.workers.limits import Stopped
from cpcompare.workers.supervisor import Supervisor


@pytest.fixture
def supervisor():
    """It holds `eval`, so that a call runs any expression in the worker."""
    with closing(Supervisor(eval, "eval", memory_mb=200, loading_seconds=60)) as made:
        yield made


def evaluate(supervisor, expression, seconds=60):
    return supervisor.call(
        call, expression, {"sleep": time.sleep, "exit": os._exit}, seconds=seconds
    )


def process_id(supervisor):
    return evaluate(supervisor, "__import__('os').getpid()")


@pytest.mark.parametrize(
    ("expression", "seconds", "status", "cause"),
    [
        ("sleep(60)", 0.2, Status.TIMEOUT, None),
        ("[b'x' * 2**28, sleep(60)]", 60, Status.MEMORY, None),
        ("(lambda f: f(f))(lambda f: f(f))", 60, Status.MEMORY, Cause.TOO_DEEP),
        ("exit(3)", 60, Status.ERROR, Cause.DIED),
        ("int('the interpreter ended')", 60, Status.ERROR, None),
    ],
)
def test_a_worker_that_stopped_is_replaced(supervisor, expression, seconds, status, cause):
    first = process_id(supervisor)
    assert process_id(supervisor) == first
    with pytest.raises(Stopped) as stop:
        evaluate(supervisor, expression, seconds)
    assert (stop.value.status, stop.value.cause, supervisor.running) == (status, cause, False)
    assert process_id(supervisor) != first


def test_closing_ends_a_call_in_progress_and_starts_no_other_worker(supervisor):
    process_id(supervisor)
    Timer(0.1, supervisor.close).start()
    for _ in range(2):
        with pytest.raises(Stopped) as stop:
            evaluate(supervisor, "sleep(60)")
        assert (stop.value.status, supervisor.running) == (Status.ERROR, False)
