"""Turns the text of `--exec` into a program to start, with every word still only text."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence

from cpcompare.core.errors import InputError


def command_of(text: str) -> Sequence[str]:
    """What to give Popen. It starts the file that was found, not another of the same name."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise InputError(f"--exec: {str(error).lower()}") from None
    if not words:
        raise InputError("--exec needs a command, such as ./a.out")
    if (found := shutil.which(words[0])) is None:
        why = "no such program"
        if os.path.isfile(words[0]):
            runs = os.name != "nt" and os.access(words[0], os.X_OK)
            why = f"write ./{words[0]}" if runs else "it is not executable"
        raise InputError(f"--exec: cannot run {words[0]}: {why}")
    words[0] = os.path.join(os.getcwd(), found)
    if os.name == "nt" and found.lower().endswith((".bat", ".cmd")):
        return batch_line([os.path.normpath(words[0]), *words[1:]])
    return words


def batch_line(words: Sequence[str]) -> str:
    """A line that runs a batch file. Only cmd can, and it would obey an unquoted `&` or `>`."""
    for word in words:
        if found := re.search(r'["%\r\n]', word):  # cmd acts on these between quotes too
            raise InputError(
                f"--exec: a batch file cannot be given {found[0]!r}, as in {word!r}: "
                "name the program that it runs instead"
            )
    quoted = (word if re.fullmatch(r"[\w.:/\\+-]+", word) else f'"{word}"' for word in words)
    cmd = os.environ.get("COMSPEC", "cmd.exe")
    return f'"{cmd}" /d /v:off /s /c "{" ".join(quoted)}"'
