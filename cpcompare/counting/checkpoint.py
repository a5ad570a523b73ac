"""A file of finished parts, which survives being cut off at any byte.

docs/counting.md describes format 1. Its header may gain keys, and nothing else may change.
"""

import json
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from cpcompare.core.errors import InputError
from cpcompare.core.files import require_writable, write_file

FORMAT = 1
_MAGIC = b"cpcompare-checkpoint "
_LONGEST_HEADER = 65_536
_SYNC_SECONDS = 1.0  # against power cuts; a killed process loses nothing that it wrote


class Checkpoint:
    """Locks and reads the file, and changes no byte of it until `begin` has accepted the split."""

    def __init__(self, path: str, problem: str, fingerprint: str, title: str) -> None:
        self.path = path
        self.counts: dict[int, int] = {}  # by the part's number
        self.damaged = 0  # records that failed their checksum, and were ignored
        self._identity = {"problem": problem, "instance": fingerprint, "title": title[:200]}
        self._header: dict[str, Any] | None = None
        self._head = b""  # the header's line, on which every record's checksum depends
        self._whole = 0  # the length of the file, without a torn last line
        self._file: BinaryIO | None = None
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

    @property
    def finished(self) -> bool:
        return self._header is not None and len(self.counts) == self._header["parts"]

    def begin(self, solver: str, split: str, parts: int) -> None:
        """Refuse a file of another split, and otherwise get ready to add to it."""
        wanted = {"solver": solver, "split": split, "parts": parts}
        if self._header is None:
            self._create(self._identity | wanted)
        elif self._header["solver"] != solver:
            theirs = self._header["solver"]
            raise self._refusal(
                f"holds the parts of another split, made by {theirs}: add --solvers {theirs}"
            )
        elif any(self._header[key] != value for key, value in wanted.items()):
            raise self._refusal(
                "holds the parts of another split: the solver or problem file has changed"
            )
        with self._failing("write"):
            self._file = self._held.enter_context(open(self.path, "ab"))  # noqa: SIM115
            if self._file.tell() > self._whole:
                self._file.truncate(self._whole)

    def record(self, counts: Mapping[int, int]) -> None:
        assert self._file
        with self._failing("write"):
            for part, count in counts.items():
                self._file.write(_sealed(b"%d %d" % (part, count), self._head) + b"\n")
            self._file.flush()
            if monotonic() - self._synced >= _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()

    def close(self) -> None:
        with self._failing("write"):
            self._held.close()

    def _lock(self) -> None:
        """Keep other counts out, by a lock that ends with the process however that ends."""
        from filelock import FileLock, Timeout

        require_writable(self.path)
        real = Path(os.path.realpath(self.path))
        try:
            self._held.enter_context(FileLock(real.with_name(f".{real.name}.lock"), timeout=0))
        except Timeout:
            raise self._refusal("is in use by another count") from None

    def _read_header(self) -> None:
        self._header, line = None, b""
        if os.path.exists(self.path):
            if not os.path.isfile(self.path):
                raise self._refusal("is not a file")
            with open(self.path, "rb") as file:
                line = file.readline(_LONGEST_HEADER)
        self._head, self._whole = line.rstrip(b"\r\n"), len(line)
        stated = re.match(rb"%s(\d{1,9}) " % _MAGIC, line)
        if stated and int(stated[1]) > FORMAT:
            raise self._refusal(f"has format {int(stated[1])}, from a newer cpcompare: upgrade")
        if not line.startswith(_MAGIC) and not _MAGIC.startswith(line):
            raise self._refusal("is not a checkpoint")
        if line.endswith(b"\n"):  # otherwise `_create` decides whether it is ours, cut short
            self._header = self._parsed_header()

    def _parsed_header(self) -> dict[str, Any]:
        try:
            header = json.loads((_opened(self._head) or b"").split(b" ", 2)[2])
            kinds = dict.fromkeys([*self._identity, "solver", "split"], str) | {"parts": int}
            if any(type(header[key]) is not kind for key, kind in kinds.items()):
                raise TypeError
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self._refusal("has a damaged header") from None
        if any(header[key] != self._identity[key] for key in ("problem", "instance")):
            raise self._refusal(f"is of another instance ({header['problem']}, {header['title']})")
        return dict(header)

    def _read_records(self) -> None:
        if self._header is None:
            return
        with open(self.path, "rb") as file:
            file.seek(self._whole)
            for line in file:
                if not line.endswith(b"\n"):
                    break
                self._whole += len(line)
                record = _opened(line.rstrip(b"\r\n"), self._head)
                if not (found := re.fullmatch(rb"(\d{1,18}) (\d{1,4000})", record or b"")):
                    self.damaged += 1
                    continue
                part, count = int(found[1]), int(found[2])
                if part >= self._header["parts"] or self.counts.setdefault(part, count) != count:
                    raise self._refusal(f"contradicts itself about part {part}")

    def _create(self, header: dict[str, Any]) -> None:
        head = _sealed(b"%s%d %s" % (_MAGIC, FORMAT, json.dumps(header).encode()))
        if not head.startswith(self._head):
            raise self._refusal("has a damaged header")
        write_file(self.path, head + b"\n")
        self._header, self._head, self._whole = header, head, len(head) + 1

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"--checkpoint: {self.path} {reason}; it is left as it was")

    @contextmanager
    def _failing(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise InputError(f"--checkpoint: cannot {verb} {self.path}: {reason}") from None


def _sealed(text: bytes, head: bytes = b"") -> bytes:
    return b"%s %08x" % (text, zlib.crc32(head + text))


def _opened(line: bytes, head: bytes = b"") -> bytes | None:
    """A line without its checksum, if that is right."""
    text = line.rpartition(b" ")[0]
    return text if _sealed(text, head) == line else None
