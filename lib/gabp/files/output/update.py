"""The one rule by which commands write: gabp replaces only its own unchanged output of a job.

Any other file in the way is moved to a new folder, ``kept-1`` or the next number that is free.
"""

import shutil
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from os.path import lexists
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from gabp.files.output.ledger import Job, entry_for, job_key, read_ledger
from gabp.files.output.mover import move_together
from gabp.files.writing import is_stream, write_in_place_of

PRIVATE = ".gabp"
LEDGER = f"{PRIVATE}/ledger.json"

#: Each file's content, by its path within the output folder, with forward slashes.
Files = Mapping[str, bytes]


def _identical(path: Path, content: bytes) -> bool:
    return path.read_bytes() == content


class Update:
    """The changes to an output folder that are to be made together. `updating` gives one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ledger = read_ledger(folder / LEDGER)
        self._new: dict[str, bytes] = {}
        self._discarded: list[str] = []
        self._kept: list[str] = []

    def write(
        self, job: Job, files: Files, agrees: Callable[[Path, bytes], bool] = _identical
    ) -> None:
        """Make ``files`` the job's whole output, in place of what it wrote before.

        A file that ``agrees`` with its new content is left alone.
        """
        key = job_key(job)
        of_job = {name for name, entry in self._ledger.items() if entry.job == key}
        unchanged = {name for name in of_job if self._ledger[name].describes(self._folder / name)}
        for name in of_job - set(files):
            del self._ledger[name]
            if name in unchanged:
                self._discarded.append(name)

        for name, content in files.items():
            path = self._folder / name
            # Another job's files are kept as a set, even those that we would write just the same.
            of_another_job = name in self._ledger and name not in of_job
            if path.is_file() and not of_another_job and agrees(path, content):
                if _identical(path, content):
                    self._ledger[name] = entry_for(job, content)
                continue
            if name in unchanged:
                self._discarded.append(name)
            elif lexists(path):
                self._kept.append(name)
            self._new[name] = content
            self._ledger[name] = entry_for(job, content)

    def adopt(self, job: Job, names: Collection[str]) -> None:
        """Count these files, as they are now, as the job's own output."""
        for name in names:
            if (self._folder / name).is_file():
                self._ledger[name] = entry_for(job, (self._folder / name).read_bytes())

    def _apply(self, scratch: Path) -> None:
        folder = self._folder
        self._new[LEDGER] = msgspec.json.encode(self._ledger)
        if (folder / LEDGER).exists():
            self._discarded.append(LEDGER)
        # Everything is on the disk before any file is touched, so a full disk harms none.
        for name, content in self._new.items():
            (scratch / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            write_in_place_of(folder / name, scratch / "new" / name, content)

        numbered = (folder / f"kept-{number}" for number in count(1))
        kept = next(path for path in numbered if not lexists(path))
        # Every old file leaves before a new one comes, so the folder never holds two runs.
        moves = [(folder / name, kept / name) for name in self._kept]
        moves += [(folder / name, scratch / "old" / name) for name in self._discarded]
        moves += [(scratch / "new" / name, folder / name) for name in self._new]
        try:
            move_together(moves, scratch)
        finally:  # the moves are finished even after Ctrl-C
            for name in self._kept:
                if lexists(kept / name):
                    print(f"Kept the earlier {folder / name} as {kept / name}", file=sys.stderr)


@contextmanager
def updating(folder: Path) -> Iterator[Update]:
    """Collect changes to a folder, and make them on leaving. Other commands wait meanwhile."""
    private = folder / PRIVATE
    scratch = private / "scratch"
    try:
        private.mkdir(parents=True, exist_ok=True)
        with FileLock(private / "lock"):
            if not (private / ".gitignore").exists():
                (private / ".gitignore").write_bytes(b"*\n")
            update = Update(folder)
            yield update
            shutil.rmtree(scratch, ignore_errors=True)  # a killed command leaves one
            try:
                update._apply(scratch)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise OSError(f"Could not write to {folder}, which is left as it was: {error}") from error


@contextmanager
def reserved(folder: Path, command: str) -> Iterator[None]:
    """Keep a second such command out of the folder. If this one is killed, the system lets go."""
    (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / PRIVATE / f"{command}.lock").acquire(timeout=0)
    except Timeout:
        raise OSError(f"Another {command} is working in {folder}. Wait until it ends.") from None
    with lock:
        yield


def publish(folder: Path, job: Job, files: Files) -> None:
    """Write a job's files to a folder."""
    with updating(folder) as update:
        update.write(job, files)


def publish_file(path: Path, job: Job, content: bytes) -> None:
    """Write a job's only file. The same job may write others, under other names."""
    if is_stream(path):
        path.write_bytes(content)
        return
    if path.is_symlink():
        path = path.resolve()
    publish(path.parent, (*job, path.name), {path.name: content})
