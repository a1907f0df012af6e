"""A kernel of this interpreter, which needs no home folder and leaves nothing running."""

import logging
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from gabp.batch.guard import Guard
from gabp.batch.watching import watching_steps
from gabp.steps import LOG_VARIABLE, Step

# A socket's path has at most 103 bytes on macOS, and multiprocessing adds about 35 to its folder's.
_LONGEST_SOCKET_FOLDER = 64
_SHORT_FOLDERS = ("/tmp", "/var/tmp")
_STEP_LOG = "steps.log"

# A failure is reported once, by the runner, and not in the libraries' logs as well.
_LOG = logging.Logger("gabp.kernel", logging.CRITICAL)

_managers: dict[Path, AsyncKernelManager] = {}


def _holds_sockets(folder: str | Path) -> bool:
    return sys.platform != "win32" and len(os.fsencode(folder)) <= _LONGEST_SOCKET_FOLDER


def _private_folder() -> Path:
    """Make a folder for one kernel's own files, with a path short enough for its sockets."""
    if sys.platform != "win32" and not _holds_sockets(tempfile.gettempdir()):
        for parent in _SHORT_FOLDERS:
            with suppress(OSError):
                return Path(tempfile.mkdtemp(prefix="gabp", dir=parent))
    return Path(tempfile.mkdtemp(prefix="gabp"))


def _environment(private: Path) -> dict[str, str]:
    variables = {"OPENBLAS_NUM_THREADS": "1", "IPYTHONDIR": str(private / "ipython")}
    variables[LOG_VARIABLE] = str(private / _STEP_LOG)
    if _holds_sockets(private) and not _holds_sockets(tempfile.gettempdir()):
        # The notebook's temporary files go where the user asked, but by a shorter path.
        (private / "tmp").symlink_to(tempfile.gettempdir())
        variables["TMPDIR"] = str(private / "tmp")
    return variables


@contextmanager
def own_kernel(on_step: Callable[[Step], object]) -> Iterator[type[AsyncKernelManager]]:
    """Yield the manager for one kernel. Afterwards the kernel and all that it started are gone.

    ``on_step`` hears of the steps that the kernel runs.
    """
    private = _private_folder()
    guard = Guard(private)

    class OwnKernel(AsyncKernelManager):
        """With no kernel folders to search, "python3" can only mean this interpreter."""

        def __init__(self, **options: Any) -> None:
            super().__init__(**options, kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
            self.log = _LOG
            self.connection_file = str(private / "kernel.json")
            if _holds_sockets(private.parent):  # kernels that start together can pick one TCP port
                self.transport, self.ip = "ipc", str(private / "k")
            _managers[private] = self

        async def _async_launch_kernel(self, kernel_cmd: list[str], **options: Any) -> None:
            options["env"] = {**options.get("env", os.environ), **_environment(private)}
            options["env"].update(guard.mark)
            await super()._async_launch_kernel(kernel_cmd, **options)

        def shutdown_kernel(self, *arguments: Any, **options: Any) -> Any:
            guard.finish()  # Jupyter would kill joblib's resource trackers before they tidy up
            return super().shutdown_kernel(*arguments, **options)

    try:
        with watching_steps(private / _STEP_LOG, on_step):
            yield OwnKernel
    finally:
        guard.finish()
        _kill(_managers.pop(private, None))
        shutil.rmtree(private, ignore_errors=True)


def _kill(manager: AsyncKernelManager | None) -> None:
    if process := getattr(getattr(manager, "provisioner", None), "process", None):
        with suppress(OSError):
            process.kill()


def kill_kernels() -> None:
    """Kill every kernel that is running. Each one's `own_kernel` then ends its workers."""
    for manager in list(_managers.values()):
        _kill(manager)
