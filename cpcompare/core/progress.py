"""Messages and a progress bar on standard error. The bar shows only on a terminal."""

import sys
from collections.abc import Iterable
from threading import Event, Thread
from typing import Any

from cpcompare.core.streams import say
from cpcompare.core.values import Instance
from cpcompare.core.wording import printable, shortened


class Progress:
    """Messages go above the bar, if there is one."""

    def __init__(self, bar: bool = True) -> None:
        self._wanted = bar and sys.stderr.isatty()
        self._bar: Any = None
        self._ended = Event()
        self._warned: set[str] = set()

    def say(self, message: str) -> None:
        if self._bar is None:
            say(message)
        else:
            self._bar.write(message, file=sys.stderr)

    def warn_of(self, instances: Iterable[Instance]) -> None:
        """Say each warning once, though every instance of a file may carry it."""
        for warning in (text for instance in instances for text in instance.warnings):
            if warning not in self._warned:
                self._warned.add(warning)
                self.say(f"warning: {printable(warning)}")

    def begin(self, steps: int) -> None:
        if self._wanted:
            from tqdm import tqdm

            layout = "{n_fmt}/{total_fmt} |{bar:20}| {elapsed}  {desc}"
            self._bar = tqdm(total=steps, leave=False, bar_format=layout, dynamic_ncols=True)
            self._ticker = Thread(target=self._tick, daemon=True)
            self._ticker.start()

    def working_on(self, what: str) -> None:
        if self._bar is not None:
            self._bar.set_description_str(shortened(printable(what)))

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def end(self) -> None:
        if self._bar is not None:
            self._ended.set()
            self._ticker.join()
            self._bar.close()
            self._bar = None

    def _tick(self) -> None:
        """Keep the clock moving while one solver runs."""
        while not self._ended.wait(1):
            self._bar.refresh()
