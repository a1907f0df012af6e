"""How ``gabp fit`` and ``gabp study`` are told which columns to use, and tell their notebooks."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

if TYPE_CHECKING:
    from gabp.files.tables.table import Table
    from gabp.yours.selection import Study


def column_option(*flags: str, text: str) -> Any:
    return typer.Option(*flags, metavar="COLUMN", help=text)


Inputs = Annotated[
    list[str] | None, column_option("--input", text="Use only these inputs. Repeat it for each.")
]
Ignore = Annotated[list[str] | None, column_option(text="Leave a column out. Repeatable.")]
Keep = Annotated[
    list[str] | None, column_option(text="Use a column that would be left out. Repeatable.")
]
Group = Annotated[
    str | None, column_option(text="Hold out whole groups. By default, a column such as Study.")
]
NoGroup = Annotated[bool, typer.Option("--no-group", help="Do not look for series to hold out.")]
Out = Annotated[Path, typer.Option(help="The folder to write to.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For folds and starts.")]
FitJobs = Annotated[
    int, typer.Option(min=1, help="Models to fit at once.", show_default="all cores")
]


def as_lines(names: list[str] | None) -> str:
    """Return column names as a notebook's parameter takes them."""
    from gabp.files.tables.cells import tidy

    return "\n".join(map(tidy, names or []))


class Source(NamedTuple):
    """A file, and what the user said about how to read it."""

    file: Path
    sheet: str | None
    decimal: str | None
    encoding: str | None


@dataclass(frozen=True)
class Columns:
    """What the user said about a file's columns."""

    targets: list[str]
    inputs: list[str] | None
    ignore: list[str] | None
    keep: list[str] | None
    group: str | None
    no_group: bool
    rivals: list[str] | None = None

    def parameters(self, source: Source) -> dict[str, Any]:
        """Return the parameters with which a notebook reads the file and chooses these columns."""
        texts = {"group": self.group, "sheet": source.sheet}
        texts |= {"decimal": source.decimal, "encoding": source.encoding}
        lists = {"target": self.targets, "inputs": self.inputs}
        lists |= {"ignore": self.ignore, "keep": self.keep}
        return {
            "data": str(source.file.resolve()),
            **{name: as_lines(names) for name, names in lists.items()},
            **{name: text or "" for name, text in texts.items()},
            "find_groups": not self.no_group,
        }

    def read(self, source: Source) -> tuple["Table", "Study"]:
        """Return the table and what is chosen from it, or a fault sooner than a notebook would."""
        from gabp.files.tables.table import Table

        file, sheet, decimal, encoding = source
        table = Table(file, sheet, decimal=decimal, encoding=encoding, wanted=self.targets)

        from gabp.yours.selection import select  # a second more, which a bad file need not wait

        lists = self.inputs or [], self.ignore or [], self.keep or []
        groups = self.group or "", not self.no_group
        return table, select(table, self.targets, *lists, *groups, self.rivals or [])
