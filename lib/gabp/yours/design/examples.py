"""The problem files that come with gabp, and the stand-in solver of one of them."""

import runpy
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from gabp.files.output.update import publish
from gabp.files.shipped import DATA

EXAMPLES = DATA / "design"
FOOTING = EXAMPLES / "footing.toml"


def copy_examples(folder: Path) -> list[Path]:
    """Write the examples to a folder, and return their paths."""
    files = {path.name: path.read_bytes() for path in sorted(EXAMPLES.iterdir()) if path.is_file()}
    publish(folder, ("design", "examples"), files)
    return [folder / name for name in files]


def footing_solver() -> Callable[[Mapping[str, Any]], dict[str, float]]:
    """Return the function with which the stand-in solver checks one footing."""
    return runpy.run_path(str(EXAMPLES / "footing_solver.py"))["analyse"]
