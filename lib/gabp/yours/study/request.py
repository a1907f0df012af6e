"""What a study may be asked for. A request that cannot be met is refused before any work."""

from collections.abc import Collection
from pathlib import Path

from gabp.auto.encoding import describe, feature_count
from gabp.files.tables.table import Table
from gabp.files.writing import refuse_overwrite
from gabp.yours.selection import Study

MAX_ROWS, MAX_FEATURES = 5_000, 50
SMALL_TABLE = 400

NETWORKS = ("BP", "small weights", "restarts", "random search", "GA-BP", "DE-BP")
KFOLD_NETWORKS = ("k-fold BP", "k-fold GA-BP")
#: What a study writes besides its report and exhibits.
FILES = ["network.json", "calculator.xlsx", "methods.md", "tables.docx"]


def protect_data(data: str, out: Path, exhibits: Path) -> None:
    """Refuse to run the notebook on a file that it would replace."""
    for path in *(out / name for name in [*FILES, "summary.txt"]), *exhibits.glob("*"):
        if path.name != "beams.csv":  # the example, which is written only if there is no data
            refuse_overwrite(path, data)


def check_size(table: Table, study: Study) -> None:
    """Refuse a table on which thousands of networks would take hours."""
    if study.y.shape[1] > 1:
        raise table.error(
            "a study has one target. Run one for each, and leave the others out with --ignore"
        )
    rows, features = len(study.y), feature_count(describe(study.X))
    if rows > MAX_ROWS or features > MAX_FEATURES:
        raise table.error(
            f"a study takes up to {MAX_ROWS:,} rows and {MAX_FEATURES} inputs, counting each text "
            f"category, and this has {rows:,} and {features}. gabp fit takes larger tables"
        )


def find_network(wanted: str, names: Collection[str]) -> str:
    """Return the network of this name, in any case of letters."""
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    raise ValueError(
        f"There is no network {wanted!r} in this study. Choose from: {', '.join(names)}."
    )


def usual_repeats(rows: int) -> int:
    """A small table's scores vary more with the split, and its splits take less time."""
    return 4 if rows <= SMALL_TABLE else 2
