"""Writing files so that none is left half-written, and text in a CSV file stays text."""

import re
import shutil
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # a command checks its output folder before it waits for pandas
    import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"\s*[+-](\d*[.,]?\d*([eE][+-]?\d+)?)\s*")  # a number, or a lone dash


def is_stream(path: Path) -> bool:
    """Whether the path is a device or a pipe, which can be written to but not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def write_in_place_of(path: Path, draft: Path, content: bytes) -> None:
    """Write a draft that is to replace ``path``, with the permissions of the file there."""
    with draft.open("wb") as file:
        if path.is_file():  # before the content, which may be private
            shutil.copymode(path, draft)
        file.write(content)


def write_file(path: str | Path, content: str | bytes) -> None:
    """Replace ``path`` in one step, making its folder if need be. Text is saved as UTF-8."""
    path = Path(path)
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; give a file name.")
    data = content.encode() if isinstance(content, str) else content
    if is_stream(path):
        path.write_bytes(data)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        write_in_place_of(path, draft, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def same_file(one: str | Path, other: str | Path) -> bool:
    """Whether both paths lead to one file that exists."""
    return Path(one).exists() and Path(other).exists() and Path(one).samefile(other)


def refuse_overwrite(output: str | Path, *inputs: str | Path) -> None:
    """Raise ValueError if ``output`` is one of the ``inputs``, under any name."""
    for source in inputs:
        if same_file(output, source):
            raise ValueError(f"The output {output} would overwrite the input {source}.")


def _as_text(cell: Any) -> Any:
    if not isinstance(cell, str) or cell[:1].isalnum():
        return cell
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def unprotected(cell: Any) -> Any:
    """Return a cell without the apostrophe that `csv_text` adds. Any other apostrophe stays.

    >>> unprotected("'-0.27 mm"), unprotected("'as built'")
    ('-0.27 mm', "'as built'")
    """
    is_protected = isinstance(cell, str) and cell.startswith("'") and _as_text(cell[1:]) == cell
    return cell[1:] if is_protected else cell


def csv_text(table: "pd.DataFrame", float_format: str | None = None) -> str:
    """Return the columns as CSV, with an apostrophe before text that looks like a formula."""
    safe = table.rename(columns=_as_text)
    for position, dtype in enumerate(safe.dtypes):
        if dtype.kind not in "biufc":
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_as_text))
    return safe.to_csv(index=False, float_format=float_format, lineterminator="\n")
