"""A file of finished parts, which survives being cut off at any byte.

docs/counting.md describes format 1. Its header may gain keys, and nothing else may change.
"""

import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from cpcompare.core.errors import InputError
from cpcompare.core.files import require_writable, write_file
from cpcompare.counting.files_read import Inputs, digest_of

FORMAT = 1
_MAGIC = b"cpcompare-checkpoint "
_LONGEST_HEADER = 2**24  # bytes: it names each file that a problem file reads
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
        self._inputs: Inputs | None = None
        self._files: dict[str, str] = {}  # the digest of each file that the counts depend on
        self._saved = 0  # when the file was last written before this count, in ns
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

    def begin(self, solver: str, split: str, parts: int, inputs: Inputs | None = None) -> None:
        """Refuse a file of another split or other inputs, and otherwise get ready to add to it."""
        wanted = {"solver": solver, "split": split, "parts": parts}
        self._inputs = inputs
        if self._header is None:
            self._files = dict(inputs.digests) if inputs else {}
            self._create(self._identity | wanted | ({"files": self._files} if inputs else {}))
        elif self._header["solver"] != solver:
            theirs = self._header["solver"]
            raise self._refusal(
                f"holds the parts of another split, made by {theirs}: add --solvers {theirs}"
            )
        elif any(self._header[key] != value for key, value in wanted.items()):
            raise self._refusal(
                "holds the parts of another split: the solver or problem file has changed"
            )
        elif inputs:
            self._require_same(inputs, self._header.get("files"))
        self._open()

    def depend_on(self, digests: Mapping[str, str]) -> None:
        """Note the files that were read for some parts, before those are recorded."""
        assert self._header
        assert self._inputs
        new = digests.keys() - self._files.keys()
        for name, digest in digests.items():
            if self._files.setdefault(name, digest) != digest:
                path = self._inputs.path(name)
                raise InputError(f"{path} changed during the count: put it back, or start afresh")
        if "files" not in self._header:
            self._require_older(new)
        elif new:
            assert self._file
            self._file.close()  # Windows cannot replace an open file
            self._write(self._header | {"files": self._files})
            self._open()

    def record(self, counts: Mapping[int, int]) -> None:
        assert self._file
        self.counts |= counts
        with self._failing("write"):
            self._file.write(_records(counts, self._head))
            self._file.flush()
            if monotonic() - self._synced >= _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()

    def close(self) -> None:
        with self._failing("write"):
            self._held.close()

    def _open(self) -> None:
        with self._failing("write"):
            self._file = self._held.enter_context(open(self.path, "ab"))  # noqa: SIM115
            if self._file.tell() > self._whole:
                self._file.truncate(self._whole)

    def _require_same(self, inputs: Inputs, saved: Mapping[str, str] | None) -> None:
        """Refuse if a file read then has changed, or if one read now was not read then."""
        self._files = dict(inputs.digests if saved is None else saved)
        if saved is None:
            self._require_older(inputs.digests)
            return
        now = {name: digest_of(inputs.path(name)) for name in saved} | dict(inputs.digests)
        for name, digest in now.items():
            if saved.get(name) != digest:
                raise self._refusal(
                    f"was counted before {inputs.path(name)} changed: name another checkpoint"
                )

    def _require_older(self, names: Iterable[str]) -> None:
        """A header of version 1.0 lists no files, so only their dates can show a change."""
        assert self._inputs
        for name in names:
            if self._inputs.is_newer(name, self._saved):
                raise self._refusal(
                    f"is older than {self._inputs.path(name)}, which may have changed: name "
                    "another checkpoint or, if it has not, resume from a new copy of this one"
                )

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
            self._saved = os.stat(self.path).st_mtime_ns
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
            if type(header.get("files", {})) is not dict:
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
        if not _head_of(header).startswith(self._head):
            raise self._refusal("has a damaged header")
        self._write(header)

    def _write(self, header: dict[str, Any]) -> None:
        """Replace the file at one stroke. Under a new header, every record has a new checksum."""
        head = _head_of(header)
        content = head + b"\n" + _records(self.counts, head)
        write_file(self.path, content)
        self._header, self._head, self._whole = header, head, len(content)

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"--checkpoint: {self.path} {reason}; it is left as it was")

    @contextmanager
    def _failing(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise InputError(f"--checkpoint: cannot {verb} {self.path}: {reason}") from None


def _head_of(header: Mapping[str, Any]) -> bytes:
    return _sealed(b"%s%d %s" % (_MAGIC, FORMAT, json.dumps(header).encode()))


def _records(counts: Mapping[int, int], head: bytes) -> bytes:
    return b"".join(_sealed(b"%d %d" % record, head) + b"\n" for record in counts.items())


def _sealed(text: bytes, head: bytes = b"") -> bytes:
    return b"%s %08x" % (text, zlib.crc32(head + text))


def _opened(line: bytes, head: bytes = b"") -> bytes | None:
    """A line without its checksum, if that is right."""
    text = line.rpartition(b" ")[0]
    return text if _sealed(text, head) == line else None
