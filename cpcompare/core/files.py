"""Writing results. A file is refused before the work starts, or written whole."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from cpcompare.core.errors import InputError


def format_of(
    path: str | os.PathLike[str], extensions: Mapping[str, str], fallback: str | None = None
) -> str:
    """The format that a file's extension names, or else the fallback."""
    if not (format := extensions.get(Path(path).suffix.lower(), fallback)):
        raise InputError(f"cannot tell the format of {path}: end it in {', '.join(extensions)}")
    return format


def require_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a file that `write_file` could not write, and leave it as it is."""
    try:
        target = Path(os.path.realpath(path))
        if not os.fspath(path) or target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            raise InputError(f"cannot write {os.fspath(path)!r}: it is a folder")
        if _is_device(path):
            return
        if not target.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {Path(path).parent}")
        if target.exists():
            target.open("ab").close()
        scratch = _scratch(target)
        scratch.touch()
        scratch.unlink()
    except OSError as error:
        raise _refusal(path, error) from None


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the file, then rename: a failure leaves the old file whole."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    scratch = _scratch(target)
    try:
        if _is_device(path):
            Path(path).write_bytes(data)
            return
        try:
            with scratch.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None


def _is_device(path: str | os.PathLike[str]) -> bool:
    """Whether it is a pipe, a terminal or the null device, which renaming would destroy."""
    return os.path.exists(path) and not os.path.isfile(path)


def _scratch(target: Path) -> Path:
    return target.with_name(f".cpcompare-{os.urandom(6).hex()}.tmp")


def _refusal(path: str | os.PathLike[str], error: OSError) -> InputError:
    return InputError(f"cannot write {path}: {(error.strerror or str(error)).lower()}")
