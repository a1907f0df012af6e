"""The record, in an output folder, of which job wrote each file and of what it wrote."""

import hashlib
import json
from pathlib import Path

import msgspec

#: A command, and then its case or its input files and targets. Parameters are no part of it.
Job = tuple[str | Path, ...]


class Entry(msgspec.Struct):
    """The hashes of a job and of a file. A folder that is shared thus reveals no input's path."""

    job: str
    content: str

    def describes(self, path: Path) -> bool:
        """Whether the file is still as the job wrote it."""
        return path.is_file() and digest(path.read_bytes()) == self.content


#: The entries, by each file's path within the folder.
Ledger = dict[str, Entry]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def job_key(job: Job) -> str:
    """Return a hash of the job that is the same however its files' paths were typed."""
    parts = [str(part.resolve()) if isinstance(part, Path) else part for part in job]
    return digest(json.dumps(parts).encode())


def entry_for(job: Job, content: bytes) -> Entry:
    return Entry(job_key(job), digest(content))


def read_ledger(path: Path) -> Ledger:
    """Return the ledger. If it is lost or damaged, no file counts as gabp's, and all are kept."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Ledger)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeDecodeError):
        return {}
