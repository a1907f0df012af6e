"""Where a case's files go. Commands import this before they wait for pandas."""

from pathlib import Path


def case_folder(case: str, output_dir: str | Path) -> Path:
    return Path(output_dir) / "figures" / case
