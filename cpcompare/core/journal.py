"""A file that work is added to as it finishes, and that survives being cut off at any byte.

Its first line is a kind, a format and a header in JSON. Each later line is a record. Every line
ends in a CRC-32, which for a record covers the first line too.
"""

import json
import os
import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO, ClassVar

from cpcompare.core.errors import InputError
from cpcompare.core.files import require_writable, write_file

_LONGEST_HEADER = 2**24  # bytes
_SYNC_SECONDS = 1.0  # against power cuts; a killed process loses nothing that it wrote


class Journal(ABC):
    """Locks and reads the file, and changes no byte of it before `_create` or `_open`."""

    MAGIC: ClassVar[bytes]
    FORMAT: ClassVar[int]
    WORK: ClassVar[str]  # what it is a checkpoint of

    def __init__(self, path: str) -> None:
        self.path = path
        self.damaged = 0  # records that failed their checksum, and were ignored
        self._header: dict[str, Any] | None = None
        self._head = b""  # the header's line
        self._whole = 0  # the length of the file, without a torn last line
        self._file: BinaryIO | None = None
        self._saved = 0  # when the file was last written before this run, in ns
        self._synced = monotonic()
        self._held = ExitStack()
        try:
            with self._failing("use"):
                self._read_header()  # first, so that no lock is left beside someone else's file
                self._lock()
                self._read_header()
                self._read_records()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._failing("write"):
            self._held.close()

    @abstractmethod
    def _accept(self, header: dict[str, Any]) -> None:
        """Refuse the header of other work. A TypeError or KeyError says that it is damaged."""

    @abstractmethod
    def _take(self, record: bytes) -> bool:
        """Note a record that was read, and return whether it is well formed."""

    def _append(self, records: Iterable[bytes]) -> None:
        assert self._file
        with self._failing("write"):
            self._file.write(_lines(records, self._head))
            self._file.flush()
            if monotonic() - self._synced >= _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()

    def _open(self) -> None:
        with self._failing("write"):
            self._file = self._held.enter_context(open(self.path, "ab"))  # noqa: SIM115
            if self._file.tell() > self._whole:
                self._file.truncate(self._whole)

    def _create(self, header: dict[str, Any]) -> None:
        if not self._head_of(header).startswith(self._head):
            raise self._refusal("has a damaged header")
        self._write(header, ())

    def _write(self, header: dict[str, Any], records: Iterable[bytes]) -> None:
        """Replace the file at one stroke. Under a new header, every record has a new checksum."""
        head = self._head_of(header)
        content = head + b"\n" + _lines(records, head)
        write_file(self.path, content)
        self._header, self._head, self._whole = header, head, len(content)

    def _lock(self) -> None:
        """Keep other runs out, by a lock that ends with the process however that ends."""
        from filelock import FileLock, Timeout

        require_writable(self.path)
        real = Path(os.path.realpath(self.path))
        try:
            self._held.enter_context(FileLock(real.with_name(f".{real.name}.lock"), timeout=0))
        except Timeout:
            raise self._refusal(f"is in use by another {self.WORK}") from None

    def _read_header(self) -> None:
        self._header, line = None, b""
        if os.path.exists(self.path):
            if not os.path.isfile(self.path):
                raise self._refusal("is not a file")
            with open(self.path, "rb") as file:
                line = file.readline(_LONGEST_HEADER)
            self._saved = os.stat(self.path).st_mtime_ns
        self._head, self._whole = line.rstrip(b"\r\n"), len(line)
        stated = re.match(rb"%s(\d{1,9}) " % self.MAGIC, line)
        if stated and int(stated[1]) > self.FORMAT:
            raise self._refusal(f"has format {int(stated[1])}, from a newer cpcompare: upgrade")
        if not line.startswith(self.MAGIC) and not self.MAGIC.startswith(line):
            raise self._refusal(f"is not a checkpoint of a {self.WORK}")
        if not line.endswith(b"\n"):  # then `_create` decides whether it is ours, cut short
            return
        try:
            header = json.loads((_opened(self._head) or b"").split(b" ", 2)[2])
            self._accept(header)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._refusal("has a damaged header") from None
        self._header = header

    def _read_records(self) -> None:
        if self._header is None:
            return
        with open(self.path, "rb") as file:
            file.seek(self._whole)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                self._whole += len(line)
                if not self._take(_opened(line.rstrip(b"\r\n"), self._head) or b""):
                    self.damaged += 1

    def _head_of(self, header: Mapping[str, Any]) -> bytes:
        return _sealed(b"%s%d %s" % (self.MAGIC, self.FORMAT, json.dumps(header).encode()))

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"--checkpoint: {self.path} {reason}; it is left as it was")

    @contextmanager
    def _failing(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise InputError(f"--checkpoint: cannot {verb} {self.path}: {reason}") from None


def _lines(records: Iterable[bytes], head: bytes) -> bytes:
    return b"".join(_sealed(record, head) + b"\n" for record in records)


def _sealed(text: bytes, head: bytes = b"") -> bytes:
    return b"%s %08x" % (text, zlib.crc32(head + text))


def _opened(line: bytes, head: bytes = b"") -> bytes | None:
    """A line without its checksum, if that is right."""
    text = line.rpartition(b" ")[0]
    return text if _sealed(text, head) == line else None
