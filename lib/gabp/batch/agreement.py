"""Whether two outputs say the same, allowing for another processor's last digits."""

import base64
import io
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from PIL import Image

RELATIVE = 1e-4
OF_COLUMN = 1e-7  # a share of the column's largest value, for entries that are nearly zero
# Of 255. Smoothing and the choice of palette move a pixel less than new ink does.
COLOUR_LEVELS = 48


def _table_difference(old: bytes, new: bytes) -> str | None:
    a, b = (
        pd.read_csv(io.BytesIO(content), header=None, dtype=str, keep_default_na=False)
        for content in (old, new)
    )
    if a.shape != b.shape:
        return f"its shape changed from {a.shape} to {b.shape}"
    x, y = (t.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float) for t in (a, b))
    floor = OF_COLUMN * np.nan_to_num(np.abs(x), posinf=0).max(axis=0) + 1e-12
    wrong = np.argwhere(~((a == b).to_numpy() | np.isclose(y, x, RELATIVE, floor)))
    if not len(wrong):
        return None
    row, column = wrong[0]
    return f"line {row + 1}, {a.iat[0, column]}: {a.iat[row, column]} became {b.iat[row, column]}"


def pixels(picture: bytes) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=np.int16)


def _picture_difference(old: bytes, new: bytes) -> str | None:
    a, b = pixels(old), pixels(new)
    same = a.shape == b.shape and np.abs(a - b).max() <= COLOUR_LEVELS
    return None if same else "the picture changed"


def _notebook_difference(old: bytes, new: bytes) -> str | None:
    notebooks = [nbformat.reads(content.decode(), as_version=4) for content in (old, new)]
    pictures = [
        [
            base64.b64decode(output.data.pop("image/png"))
            for cell in notebook.cells
            for output in cell.get("outputs", [])
            if "image/png" in output.get("data", {})
        ]
        for notebook in notebooks
    ]
    if notebooks[0] != notebooks[1] or len(pictures[0]) != len(pictures[1]):
        return "its text changed"
    return next(filter(None, map(_picture_difference, *pictures)), None)


def difference(path: Path, content: bytes) -> str | None:
    """Say how ``content`` differs from the CSV, PNG or notebook at ``path``; None if it agrees."""
    if not path.is_file():
        return "it is new"
    old = path.read_bytes()
    if old == content:
        return None
    compare = {
        ".csv": _table_difference,
        ".png": _picture_difference,
        ".ipynb": _notebook_difference,
    }
    if path.suffix not in compare:
        return "its content changed"
    try:
        return compare[path.suffix](old, content)
    except (ValueError, OSError) as error:
        return f"it cannot be read: {error}"


def agrees(path: Path, content: bytes) -> bool:
    return difference(path, content) is None
