"""Progress bars, on standard error so that they stay out of piped results."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from gabp.steps import Step

#: A log, which cannot show a bar, gets a line for each bar at most this often.
LINE_SECONDS = 15


def time_left(seconds: float) -> str:
    """Word an estimate no more exactly than it is known.

    >>> [time_left(seconds) for seconds in (0.4, 22, 200, 9000)]
    ['about 5 s left', 'about 25 s left', 'about 3 min left', 'about 2.5 h left']
    """
    if seconds < 90:
        return f"about {5 * (int(seconds // 5) + 1)} s left"
    if seconds < 90 * 60:
        return f"about {seconds / 60:.0f} min left"
    return f"about {seconds / 3600:.1f} h left"


class Bars:
    """A bar for each name, or in a log an occasional line."""

    def __init__(self, progress: "Progress") -> None:
        self._progress = progress
        self._tasks: dict[str, TaskID] = {}
        self._last_line: dict[str, float] = {}
        self._starts: dict[str, tuple[float, int]] = {}

    def runs(self, name: str, done: int, total: int) -> None:
        """Show runs that take about equally long. Those done before the first call set no pace."""
        began, before = self._starts.setdefault(name, (monotonic(), done))
        note = ""
        # The first run also waits for its code to load, so it tells little.
        if before + 1 < done < total:
            note = time_left((monotonic() - began) / (done - before) * (total - done))
        self._show(name, done, total, note)

    def cells(self, name: str, done: int, total: int, step: "Step | None") -> None:
        """Show a notebook's cells. They differ too much for an estimate, but a step has one."""
        note = ""
        if step is not None and step.done < step.total:
            note = f"{step.name} {step.done}/{step.total}"
            if step.seconds_left is not None:
                note += f", {time_left(step.seconds_left)} in this step"
        self._show(name, done, total, note)

    def _show(self, name: str, done: int, total: int, note: str) -> None:
        if name not in self._tasks:
            self._tasks[name] = self._progress.add_task(name, note=note)
            self._last_line[name] = monotonic()
        self._progress.update(self._tasks[name], completed=done, total=total, note=note)
        due = done == total or monotonic() - self._last_line[name] >= LINE_SECONDS
        if due and self._progress.disable:
            self._last_line[name] = monotonic()
            line = f"{name}: {done}/{total}" + (f" ({note})" if note else "")
            self._progress.console.print(line, markup=False, highlight=False, soft_wrap=True)


@contextmanager
def progress_bars() -> Iterator[Bars]:
    """Show the bars while the block runs."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[note]}", markup=False),
    )
    with progress.Progress(*columns, console=console, disable=not console.is_terminal) as shown:
        yield Bars(shown)
