"""A model file's envelope: its format, its version and its checksum."""

import hashlib
import json
from pathlib import Path
from typing import Any

from gabp.files.writing import write_file
from gabp.learn.checks import check_count

FORMAT, VERSION = "gabp-model", 2
MAX_FILE_MB = 200

Body = dict[str, Any]


def write_document(path: str | Path, body: Body) -> None:
    document = {"format": FORMAT, "version": VERSION, "sha256": checksum(body), **body}
    # An entry a line, so that the head of the file can be read by eye.
    entries = (f'"{key}": {_compact(value)}' for key, value in document.items())
    write_file(path, "{\n" + ",\n".join(entries) + "\n}\n")


def read_document(path: Path) -> tuple[int, Body]:
    """Return the file's version and the entries that its checksum vouches for."""
    if path.stat().st_size > MAX_FILE_MB * 10**6:
        raise ValueError(f"{path.name} is past the limit of {MAX_FILE_MB} MB for a model file.")
    try:
        body = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path.name} is not a gabp model file, or is damaged: {error}") from error
    if not isinstance(body, dict) or body.pop("format", None) != FORMAT:
        raise ValueError(f"{path.name} is not a gabp model file.")
    version, stated = body.pop("version", None), body.pop("sha256", None)
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{path.name} has format version {version}, which is newer than this gabp reads "
            f"({VERSION}). Upgrade gabp."
        )
    try:
        check_count("version", version, 1)
        if stated != checksum(body):
            raise ValueError("its contents do not match their checksum")
    except ValueError as error:
        raise ValueError(f"{path.name} is damaged: {error}") from error
    return version, body


def checksum(body: Body) -> str:
    """Return a hash that a changed digit alters, but indenting or reordering does not."""
    return hashlib.sha256(_compact(body, sort_keys=True).encode()).hexdigest()


def _compact(value: Any, sort_keys: bool = False) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False, sort_keys=sort_keys)
