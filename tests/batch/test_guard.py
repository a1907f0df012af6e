"""However a command or a kernel ends, nothing that it started goes on running."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
import pytest

from gabp.batch.guard import Guard
from gabp.batch.runner import NotebookError, run_notebook

POSIX_ONLY = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send this signal")
START_WORKERS = """import os, pathlib, time, joblib, psutil
joblib.Parallel(2)(joblib.delayed(abs)(k) for k in range(4))
family = [psutil.Process(), *psutil.Process().children(recursive=True)]
pathlib.Path(log + ".part").write_bytes(b" ".join(b"%d" % process.pid for process in family))
os.replace(log + ".part", log)
"""
WITH_OWN_NOTEBOOKS = (
    "import pathlib, sys, gabp.batch.notebooks as notebooks, gabp.cli.app as app;"
    "notebooks.NOTEBOOKS = pathlib.Path(sys.argv.pop()); app.main()"
)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def write_notebook(path, ending):
    cells = [nbformat.v4.new_code_cell(source) for source in ('log = ""', START_WORKERS, ending)]
    cells[0].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


@contextmanager
def started(folder, *arguments):
    """Start Python in a process group of its own, as a shell does."""
    command = [sys.executable, *map(str, arguments)]
    with psutil.Popen(command, cwd=folder, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def assert_all_end(family):
    try:
        wait_for(lambda: not running(family), 30)
    finally:
        for process in running(family):
            process.kill()


@pytest.mark.parametrize("ending", ["pass", "1 / 0", "os._exit(9)"])
def test_a_kernels_workers_end_before_its_folder_is_removed(tmp_path, ending):
    path, log, folder = tmp_path / "workers.ipynb", tmp_path / "log", tmp_path / "scratch"
    write_notebook(path, ending)
    folder.mkdir()
    family = []

    def note_family(done, total, step):
        if log.exists() and not family:
            family.extend(psutil.Process(int(pid)) for pid in log.read_bytes().split())

    with suppress(NotebookError):
        run_notebook(path, {"log": str(log)}, folder, note_family)
    assert len(family) >= 4  # the kernel, two workers and a resource tracker
    assert not running(family)
    folder.rmdir()
    assert not list(Path("/dev/shm").glob(f"*[-_]{family[0].pid}[-_]*"))


@pytest.mark.parametrize(
    "stop",
    [
        "kill",
        pytest.param("SIGKILL", marks=POSIX_ONLY),
        pytest.param("SIGTERM", marks=POSIX_ONLY),
        pytest.param("SIGHUP", marks=POSIX_ONLY),  # from a closed terminal
    ],
)
def test_a_stopped_command_leaves_no_kernel_and_no_worker(toy_case, tmp_path, stop):
    log = tmp_path / "log"
    write_notebook(toy_case, "sum(range(10**12))")  # holds the GIL, as compiled code does
    arguments = ["reproduce", "toy", "-p", f"log={log}", toy_case.parent]
    program = WITH_OWN_NOTEBOOKS
    if stop == "SIGHUP":  # the tests themselves may be running under nohup
        program = f"import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)\n{program}"
    with started(tmp_path, "-c", program, *arguments) as command:
        wait_for(log.exists)
        family = command.children(recursive=True)
        assert set(map(int, log.read_bytes().split())) <= {process.pid for process in family}
        if stop == "kill":
            command.kill()
        else:
            os.killpg(command.pid, getattr(signal, stop))
        assert_all_end([command, *family])


@pytest.mark.parametrize(
    "arguments",
    [
        ["simulate", "pit", "--out", "runs.csv"],
        pytest.param(["fit", "rows.csv", "--target", "y"], marks=pytest.mark.notebooks),
    ],
    ids=["simulate", "fit"],
)
def test_a_killed_command_leaves_no_worker(tmp_path, arguments):
    rows = [f"{k * 7 % 31},{k * 5 % 17},{(k * 7 % 31) * (k * 5 % 17)}" for k in range(60)]
    (tmp_path / "rows.csv").write_text("\n".join(["a,b,y", *rows]), encoding="utf-8")

    def workers():
        with suppress(psutil.Error):
            lines = [" ".join(child.cmdline()) for child in command.children(recursive=True)]
            return sum("popen_loky" in line for line in lines)
        return 0

    with started(tmp_path, "-m", "gabp", *arguments, "--jobs", 2) as command:
        wait_for(lambda: workers() >= 2)
        family = command.children(recursive=True)
        command.kill()
        assert_all_end(family)


def test_a_guard_ends_a_process_that_resists_and_spares_one_without_its_mark():
    program = "import signal, time; signal.signal(15, signal.SIG_IGN); print(); time.sleep(120)"
    command = [sys.executable, "-u", "-c", program]
    guard = Guard()
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | guard.mark) as marked,
        subprocess.Popen(command, stdout=subprocess.PIPE) as other,
    ):
        try:
            marked.stdout.readline()
            guard.finish()
            assert marked.poll() is not None
            assert other.poll() is None
        finally:
            marked.kill()
            other.kill()
