"""A Dask cluster as a pool. `remote` is the other end, on each Dask worker."""

import asyncio
import logging
import os
import pickle
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.status import Status
from cpcompare.core.version import VERSION
from cpcompare.counting.parts import Job, Part, Split
from cpcompare.workers.limits import Stopped

_CONNECT_SECONDS = 5
_ASK_SECONDS = 1.0  # between two looks at who is in the cluster
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")


class Cluster:
    def __init__(self, address: str, say: Callable[[str], object]) -> None:
        self._address, self._say = address, say
        self._token = os.urandom(8).hex()  # tells this count from others on the same cluster
        self._packed_job = b""
        self._call_remote = _remote_caller(VERSION)
        self._threads: int | None = None
        self._asked = -inf
        self._futures: set[Any] = set()
        self._client = _connect(address)

    def begin(self, job: Job, split: Split) -> None:
        """Pack what each task carries, and check the workers that are there already."""
        self._packed_job = zlib.compress(
            pickle.dumps((job, split.name, len(split.parts), split.files))
        )
        with self._talking():
            replies = self._client.run(self._call_remote, None, on_error="ignore")
        for reply in replies.values():
            _unwrapped(reply)

    def size(self) -> int:
        if monotonic() - self._asked >= _ASK_SECONDS:
            with self._talking():
                threads = sum(self._client.nthreads().values())
            if threads == 0 and self._threads != 0:
                self._say(f"waiting for workers: start one with `dask worker {self._address}`")
            self._threads, self._asked = threads, monotonic()
        return self._threads or 0

    def submit(self, parts: Sequence[Part]) -> Any:
        with self._talking():
            future = self._client.submit(
                self._call_remote,
                "count",
                self._token,
                self._packed_job,
                pickle.dumps(list(parts)),  # opaque: Dask searches a list for tasks and keys
                key=f"cpcompare-{os.urandom(16).hex()}",
            )
        self._futures.add(future)
        return future

    def counts(self, future: Any) -> list[int]:
        self._futures.discard(future)
        with self._talking():
            reply = future.result()
        return list(_unwrapped(reply))

    def close(self) -> None:
        """Stop the parts in progress. The cluster itself is the user's, and goes on running."""
        with suppress(Exception):
            if self._client.status == "running":
                self._client.sync(self._dismiss, callback_timeout=_CONNECT_SECONDS)
        with suppress(Exception):
            self._client.close(timeout=2)

    async def _dismiss(self) -> None:
        await self._client.cancel(list(self._futures), asynchronous=True)
        await self._client.run(self._call_remote, "dismiss", self._token, on_error="ignore")

    @contextmanager
    def _talking(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            note = "several Dask workers in turn died on the same work"
            raise Stopped(Status.ERROR, note) from None
        except Exception as error:
            lost = isinstance(error, OSError | CancelledError) or self._client.status != "running"
            note = f"lost the scheduler at {self._address}" if lost else f"Dask raised {error!r}"
            raise Stopped(Status.ERROR, note) from None


def _connect(address: str) -> Any:
    if not (found := _ADDRESS.fullmatch(address)) or not 0 < int(found["port"]) < 2**16:
        raise InputError(f"--scheduler: {address!r} is not an address like tcp://10.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: run `pip install '.[cluster]'` in the project's folder"
        ) from None
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # tracebacks of what we say in a line
    dask: Any = distributed
    try:
        # A Client would wait for ever on a port that takes the connection and then says nothing.
        if asyncio.run(asyncio.wait_for(_role(dask, address), _CONNECT_SECONDS)) == "Scheduler":
            return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        reason = "that is a Dask worker"
    except MemoryError:  # Dask took the start of some other reply for the length of its own
        reason = "something else answers there, perhaps the dashboard"
    except Exception as error:
        reason = str(error) or f"no answer in {_CONNECT_SECONDS} s"
    raise InputError(f"cannot reach a Dask scheduler at {address}: {reason}")


async def _role(dask: Any, address: str) -> str:
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security, timeout=_CONNECT_SECONDS) as peer:
        return str((await peer.identity())["type"])


def _remote_caller(version: str) -> Callable[..., Any]:
    """Make the function that every task runs. It calls one in `remote`, if the versions match.

    It is nested, and names nothing outside itself, so that it travels by value: the scheduler
    needs no cpcompare, and a worker that lacks it can still say so.
    """

    def call_remote(name: str | None, *args: object) -> tuple[str, object]:
        import importlib
        import socket

        place = f"a Dask worker on {socket.gethostname()}"
        advice = f"install cpcompare {version} there, and restart the worker"
        try:
            theirs = importlib.import_module("cpcompare").__version__
            if theirs != version:
                return "refused", f"{place} has another version, cpcompare {theirs}: {advice}"
            remote = importlib.import_module("cpcompare.counting.remote")
        except (ImportError, AttributeError) as error:
            return "refused", f"{place} cannot import cpcompare ({error}): {advice}"
        outcome, value = getattr(remote, name)(*args) if name else ("value", None)
        return outcome, value if outcome == "value" else f"{place}: {value}"

    return call_remote


def _unwrapped(reply: tuple[str, Any]) -> Any:
    outcome, value = reply
    if outcome == "refused":
        raise InputError(value)
    if outcome == "failed":
        raise Stopped(Status.ERROR, value)
    return value
