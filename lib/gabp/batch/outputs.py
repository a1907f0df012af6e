"""Reading the tables that cases have left in an output folder, and stacking them."""

import io
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from gabp.batch.notebooks import notebook_paths
from gabp.files.output.folders import case_folder
from gabp.files.output.update import Files

#: The tables that span every case, and the file of each case that they stack.
SUMMARIES = {"scorecard.csv": "claims.csv", "conclusions.csv": "conclusions.csv"}


def read_text_table(file: Path | io.BytesIO) -> pd.DataFrame:
    """Read a CSV file that gabp wrote, with every cell as it stands."""
    return pd.read_csv(file, dtype=str, keep_default_na=False)


def read_outputs(out: Path, name: str, cases: Iterable[str]) -> pd.DataFrame:
    """Stack the cases' ``<name>.csv``, as text. Cases without that file add nothing."""
    paths = [case_folder(case, out) / f"{name}.csv" for case in cases]
    tables = [read_text_table(path) for path in paths if path.is_file()]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def summary_files(out: Path, files: Files) -> Files:
    """Return the tables that span every case, as they will be once ``files`` are in ``out``."""
    summaries = {}
    for summary, part in SUMMARIES.items():
        tables = []
        for case in notebook_paths():
            name = f"figures/{case}/{part}"
            if name in files:
                tables.append(read_text_table(io.BytesIO(files[name])))
            elif (out / name).is_file():
                tables.append(read_text_table(out / name))
        if tables:
            text = pd.concat(tables).to_csv(index=False, lineterminator="\n")
            summaries[f"figures/{summary}"] = text.encode()
    return summaries
