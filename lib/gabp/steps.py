"""Running the tasks of a long step, and telling a command how far the step has got.

A command runs its notebook in another process. It names a file in the variable `LOG_VARIABLE`,
to which each step adds a line for each task, so the notebook's outputs stay free of times.
"""

import json
import os
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from joblib import Parallel, delayed, effective_n_jobs

LOG_VARIABLE = "GABP_STEP_LOG"
Result = TypeVar("Result")


class Step(NamedTuple):
    """How many of a step's tasks are done. ``seconds_left`` is None until it can be told."""

    name: str
    done: int
    total: int
    seconds_left: float | None


def run_step(
    name: str,
    tasks: Sequence[Callable[[], Result]],
    n_jobs: int | None = None,
    kinds: Sequence[Hashable] | None = None,
) -> list[Result]:
    """Call the tasks through joblib, starting them in order, and return their results in order.

    Tasks of one kind should take about equally long. By default all are of one kind.

    >>> run_step("Adding", [lambda: 1 + 1, lambda: 2 + 2])
    [2, 4]
    """
    kinds = kinds or [name] * len(tasks)
    waiting, results = Counter(kinds), {}
    seconds: dict[Hashable, list[float]] = defaultdict(list)
    _log(Step(name, 0, len(tasks), None))
    # A batch of quick tasks could trap slow ones behind each other in one worker.
    parallel = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    for number, result, taken in parallel(delayed(_timed)(*task) for task in enumerate(tasks)):
        results[number] = result
        waiting[kinds[number]] -= 1
        seconds[kinds[number]].append(taken)
        left = seconds_left(waiting, seconds, effective_n_jobs(n_jobs))
        _log(Step(name, len(results), len(tasks), left))
    return [results[number] for number in range(len(tasks))]


def seconds_left(
    waiting: Mapping[Hashable, int], seconds: Mapping[Hashable, list[float]], workers: int
) -> float | None:
    """Estimate the time for the waiting tasks, once one of each kind has been timed.

    >>> seconds_left({"slow": 4, "quick": 2}, {"slow": [30.0, 10.0], "quick": [1.0]}, workers=2)
    21.0
    """
    if not waiting.keys() <= seconds.keys():
        return None
    # The low median passes over a first task that also had to load or compile its code.
    work = sum(count * statistics.median_low(seconds[kind]) for kind, count in waiting.items())
    return work / max(min(workers, sum(waiting.values())), 1)


def _timed(number: int, task: Callable[[], Result]) -> tuple[int, Result, float]:
    began = time.perf_counter()
    return number, task(), time.perf_counter() - began


def _log(step: Step) -> None:
    if path := os.environ.get(LOG_VARIABLE):
        with Path(path).open("a", encoding="utf-8") as log:
            log.write(f"{json.dumps(step)}\n")
