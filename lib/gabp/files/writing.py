"""Writing files so that none is left half-written, and text in a CSV file stays text."""

import re
import uuid
from pathlib import Path
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"\s*[+-](\d*[.,]?\d*([eE][+-]?\d+)?)\s*")  # a number, or a lone dash


def write_file(path: str | Path, content: str | bytes) -> None:
    """Replace ``path`` in one step, making its folder if need be. Text is saved as UTF-8."""
    path = Path(path)
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder; give a file name.")
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a device or pipe cannot be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_overwrite(output: str | Path, *inputs: str | Path) -> None:
    """Raise ValueError if ``output`` is one of the ``inputs``, under any name."""
    for source in inputs:
        if Path(output).exists() and Path(source).exists() and Path(output).samefile(source):
            raise ValueError(f"The output {output} would overwrite the input {source}.")


def _as_text(cell: Any) -> Any:
    risky = isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell)
    return f"'{cell}" if risky else cell


def csv_text(table: pd.DataFrame, float_format: str | None = None) -> str:
    """Return the columns as CSV, with an apostrophe before text that looks like a formula."""
    safe = table.rename(columns=_as_text)
    for position, dtype in enumerate(safe.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_as_text))
    return safe.to_csv(index=False, float_format=float_format, lineterminator="\n")
