"""Following the steps that a running notebook logs."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gabp.steps import Step

_PAUSE_SECONDS = 0.25


@contextmanager
def watching_steps(log: Path, on_step: Callable[[Step], object]) -> Iterator[None]:
    """Call ``on_step``, from another thread, with the latest news in a log that it creates."""
    stop = threading.Event()

    def follow() -> None:
        unfinished = b""
        while not stop.wait(_PAUSE_SECONDS):
            *lines, unfinished = (unfinished + reader.read()).split(b"\n")
            if lines:
                on_step(Step(*json.loads(lines[-1])))

    log.touch()
    with log.open("rb") as reader:
        thread = threading.Thread(target=follow, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
