"""A Dask cluster as a pool. `remote` is the other end, on each Dask worker."""

import asyncio
import inspect
import logging
import os
import pickle
import re
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.libraries import why_unusable
from cpcompare.core.status import Status
from cpcompare.core.version import VERSION
from cpcompare.workers import greeting
from cpcompare.workers.crew import Job
from cpcompare.workers.limits import Stopped

_GREETING = inspect.getsource(greeting)
_CONNECT_SECONDS = 5
_ASK_SECONDS = 1.0  # between two looks at who is in the cluster
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")


class Cluster:
    def __init__(self, address: str, say: Callable[[str], object]) -> None:
        self._address, self._say = address, say
        self._token = os.urandom(8).hex()  # tells this job from others on the same cluster
        self._packed_job = b""
        self._threads: int | None = None
        self._asked = -inf
        self._futures: set[Any] = set()
        self._client = _connect(address)

    def begin(self, job: Job, files: Mapping[str, bytes]) -> None:
        """Pack what each task carries, and check the workers that are there already.

        `files` are the user's code, by relative path, with the problem file first.
        """
        self._packed_job = zlib.compress(pickle.dumps((job, files)))
        with self._talking():
            python = self._client.get_versions()["scheduler"]["host"]["python"]
        found, ours = ".".join(python.split(".")[:2]), greeting.python_version()
        if found != ours:
            place = f"the Dask scheduler at {self._address}"
            raise InputError(greeting.other_python(place, found, ours))
        with self._talking():
            replies = self._client.run(_task(None), on_error="ignore")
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

    def submit(self, parts: Sequence[Any]) -> Any:
        with self._talking():
            task = _task("work", self._token, self._packed_job, pickle.dumps(list(parts)))
            future = self._client.submit(task, key=f"cpcompare-{os.urandom(16).hex()}")
        self._futures.add(future)
        return future

    def results(self, future: Any) -> list[Any]:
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
        await self._client.run(_task("dismiss", self._token), on_error="ignore")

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
    if why := why_unusable("distributed"):
        raise InputError(f"--scheduler needs Dask, but {why}")
    import distributed

    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # tracebacks of what we say in a line
    dask: Any = distributed
    try:
        # A Client would wait for ever on a port that takes the connection and then says nothing.
        if asyncio.run(asyncio.wait_for(_role(dask, address), _CONNECT_SECONDS)) == "Scheduler":
            warnings.filterwarnings("ignore", "(?s)Mismatched versions.*\\| python ")  # see `begin`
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


def _task(name: str | None, *args: object) -> Callable[[], Any]:
    """A call of a function in `remote`, by way of `greeting`, that any Python can unpickle."""
    names = {"source": _GREETING, "args": (VERSION, greeting.python_version(), name, *args)}
    return partial(eval, "exec(source, globals()) or call_remote(*args)", names)


def _unwrapped(reply: tuple[str, Any]) -> Any:
    outcome, value = reply
    if outcome == "refused":
        raise InputError(value)
    if outcome == "failed":
        raise Stopped(Status.ERROR, value)
    return value
