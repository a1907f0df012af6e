import json
import threading
from functools import partial
from types import SimpleNamespace

import pytest
from joblib import parallel_config

from gabp.steps import LOG_VARIABLE, Step, run_step


def test_results_keep_their_order_whichever_task_ends_first():
    second_done = threading.Event()
    tasks = [lambda: second_done.wait(5) and "first", lambda: "second", second_done.set]
    with parallel_config(backend="threading"):
        assert run_step("tasks", tasks, 2) == ["first", "second", None]


def test_the_time_left_waits_for_every_kind_and_then_counts_each_at_its_own_pace(
    tmp_path, monkeypatch
):
    clock = [0.0]

    def work(seconds):
        clock[0] += seconds

    monkeypatch.setattr("gabp.steps.time", SimpleNamespace(perf_counter=lambda: clock[0]))
    monkeypatch.setenv(LOG_VARIABLE, str(tmp_path / "log"))
    costs = [10, 1, 10, 10, 1]
    run_step("fits", [partial(work, cost) for cost in costs], kinds=costs)
    steps = [Step(*json.loads(line)) for line in (tmp_path / "log").read_text().splitlines()]
    assert [step.done for step in steps] == [0, 1, 2, 3, 4, 5]
    assert [step.seconds_left for step in steps] == [None, None, 21, 11, 1, 0]


def test_a_tasks_error_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        run_step("tasks", [partial(int, "one")])
