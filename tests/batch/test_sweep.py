import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest
from typer.testing import CliRunner

from gabp.batch.sweep import combinations
from gabp.cli.app import app
from gabp.files.output.update import reserved


def sweep(out, *settings, jobs=2):
    options = [part for setting in settings for part in ("-p", setting)]
    return CliRunner().invoke(
        app, ["sweep", "toy", *options, "--out", str(out), "--jobs", str(jobs)]
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_every_combination_appears_once(toy_case):
    plan = combinations("toy", ["seed=0, 1,1", "rate=1,2"])
    assert [tuple(run.values()) for run in plan] == [(0, 1), (0, 2), (1, 1), (1, 2)]
    many = ",".join(map(str, range(101)))
    with pytest.raises(ValueError, match="the limit is 10,000"):
        combinations("toy", [f"seed={many}", f"rate={many}"])


def test_one_failure_does_not_stop_the_rest(toy_case, tmp_path):
    result = sweep(tmp_path / "out", "word=die,a,raise")
    assert result.exit_code == 1
    assert "1 ran, 0 reused, 2 failed" in result.output
    table = pd.read_csv(tmp_path / "out/sweep.csv")
    assert table["kind"].tolist() == ["failure", "metric", "claim", "failure"]
    assert (tmp_path / "out/sweep.png").exists()


def test_only_changed_or_damaged_runs_are_redone(toy_case, tmp_path):
    out, data = tmp_path / "out", tmp_path / "data.txt"
    data.write_text("10", encoding="utf-8")
    sweep(out, "seed=0,1", f"data={data}")
    next(out.glob("runs/*/figures/toy/metrics.csv")).write_text("output", encoding="utf-8")
    assert "2 ran, 1 reused" in sweep(out, f"data={data}", "seed=0,1,2").output
    data.write_text("20", encoding="utf-8")
    assert "1 ran, 0 reused" in sweep(out, "seed=0", f"data={data}").output
    assert pd.read_csv(out / "sweep.csv")["value"].dropna().tolist() == [20.5]


def test_a_sweep_with_no_result_leaves_the_earlier_table(toy_case, tmp_path):
    sweep(tmp_path / "out", "seed=0")
    earlier = (tmp_path / "out/sweep.csv").read_bytes()
    assert sweep(tmp_path / "out", "word=raise").exit_code == 1
    assert (tmp_path / "out/sweep.csv").read_bytes() == earlier


def test_two_sweeps_cannot_share_a_folder(toy_case, tmp_path):
    with reserved(tmp_path / "out", "sweep"):
        assert "Another sweep" in str(sweep(tmp_path / "out", "seed=0").exception)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize(("stop", "jobs"), [("SIGINT", 2), ("SIGTERM", 1), ("SIGKILL", 2)])
def test_a_stopped_sweep_leaves_no_kernel_and_resumes_to_the_same_table(
    toy_case, tmp_path, stop, jobs
):
    log, hold, out = tmp_path / "log", tmp_path / "log.hold", tmp_path / "out"
    log.touch()
    hold.touch()  # seeds 2 and 3 wait while this exists
    settings = ["seed=0,1,2,3", f"log={log}"]
    program = (
        "import pathlib, signal, sys, gabp.batch.notebooks as n, gabp.cli.app as a;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "n.NOTEBOOKS = pathlib.Path(sys.argv.pop()); a.main()"
    )
    arguments = [
        "sweep",
        "toy",
        "-p",
        settings[0],
        "-p",
        settings[1],
        "--out",
        out,
        "--jobs",
        str(jobs),
    ]
    with subprocess.Popen([sys.executable, "-c", program, *arguments, toy_case.parent]) as process:
        try:
            wait_for(lambda: len(log.read_text(encoding="utf-8").splitlines()) == 2 + jobs)
            process.send_signal(getattr(signal, stop))
            assert process.wait(60) != 0
        finally:
            process.kill()
    wait_for(
        lambda: not any(running(int(pid)) for pid in log.read_text(encoding="utf-8").split()[1::2])
    )
    assert not (out / "sweep.csv").exists()

    hold.unlink()
    assert "2 ran, 2 reused" in sweep(out, *settings).output
    sweep(tmp_path / "whole", *settings, jobs=3 - jobs)
    assert (out / "sweep.csv").read_text(encoding="utf-8") == (
        tmp_path / "whole/sweep.csv"
    ).read_text(encoding="utf-8")
