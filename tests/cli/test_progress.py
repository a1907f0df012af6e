import pytest

from gabp.cli.progress import progress_bars
from gabp.steps import Step


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("gabp.cli.progress.monotonic", lambda: now[0])
    for name in "FORCE_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)
    return now


def test_a_log_gets_occasional_lines_at_the_pace_of_this_calls_runs(clock, capsys):
    with progress_bars() as bars:
        for done in range(90, 101):  # a search that goes on after 90 runs
            bars.runs("Runs", done, 100)
            clock[0] += 4
    lines = ["Runs: 94/100 (about 25 s left)", "Runs: 98/100 (about 10 s left)", "Runs: 100/100"]
    assert capsys.readouterr().err.splitlines() == lines


def test_cells_give_no_estimate_but_their_step_does(clock, capsys):
    with progress_bars() as bars:
        for step in None, None, Step("fits", 1, 45, None), Step("fits", 9, 45, 180):
            bars.cells("Fitting", 4, 12, step)
            clock[0] += 20
    assert capsys.readouterr().err.splitlines() == [
        "Fitting: 4/12",
        "Fitting: 4/12 (fits 1/45)",
        "Fitting: 4/12 (fits 9/45, about 3 min left in this step)",
    ]
