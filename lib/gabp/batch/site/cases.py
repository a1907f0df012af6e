"""What the site knows of a case, all of it read from the files of its run."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode

from gabp.batch.notebooks import notebook_paths
from gabp.batch.pages.addresses import distinct_slugs
from gabp.batch.pages.exhibits import READINGS, Exhibit, csv_rows, read_exhibits
from gabp.batch.pages.markup import markdown
from gabp.batch.pages.page import parse
from gabp.files.output.folders import case_folder
from gabp.report.claims import implied_exhibit


class Opening(NamedTuple):
    """A notebook's first cell: its heading, the paper that it cites, and whose rows it uses."""

    heading: str
    title: str = ""
    citation: str = ""
    doi: str = ""
    rows: str = ""


class Judged(NamedTuple):
    """A claim or a conclusion: its row of the CSV file, its address and its evidence."""

    row: dict[str, str]
    address: str
    exhibit: Exhibit | None


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    notebook_file: str
    notebook: NotebookNode
    files: dict[str, bytes]
    opening: Opening
    exhibits: list[Exhibit]
    conclusions: list[Judged]
    claims: list[Judged]

    @property
    def label(self) -> str:
        return _label(self.name)

    @property
    def page(self) -> str:
        return f"{self.name}.html"


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def read_opening(source: str, name: str) -> Opening:
    """Read the citation from the quoted paragraph, whose title is in italics.

    The paragraph after it says whose rows are used.
    """
    page = parse(markdown(source))
    heading = page.h1.get_text() if page.h1 else _label(name)
    quote = page.blockquote
    if not quote or not quote.em:
        return Opening(heading)
    title = quote.em.extract().get_text()
    link = quote.select_one("a[href*='doi.org/']")
    doi = str(link.extract()["href"]) if link else ""
    citation = re.sub(r",\s*,", ",", quote.get_text()).strip(", \n")
    rows = quote.find_next_sibling("p")
    return Opening(heading, title, citation, doi, rows.decode_contents() if rows else "")


def _read_case(name: str, path: Path, folder: Path) -> Case:
    notebook = nbformat.read(path, as_version=4)
    saved = sorted([*folder.glob("*.csv"), *folder.glob("*.png")])
    files = {file.name: file.read_bytes() for file in saved}
    exhibits = read_exhibits(files, notebook, folder=name)
    by_stem = {exhibit.stem: exhibit for exhibit in exhibits}

    rows = csv_rows(files.get("conclusions.csv", b""))
    addresses = distinct_slugs([f"{name} {row['conclusion']}" for row in rows])
    conclusions = [
        Judged(row, address, by_stem.get(READINGS))
        for row, address in zip(rows, addresses, strict=True)
    ]
    rows = csv_rows(files.get("claims.csv", b""))
    addresses = distinct_slugs([f"{name} {row['item']} {row['claim']}" for row in rows])
    claims = [
        Judged(row, address, by_stem.get(row.get("evidence") or implied_exhibit(row["item"])))
        for row, address in zip(rows, addresses, strict=True)
    ]
    opening = read_opening(notebook.cells[0].source, name)
    return Case(name, path.name, notebook, files, opening, exhibits, conclusions, claims)


def read_cases(source: Path) -> list[Case]:
    """Return the cases that have run in an output folder."""
    paths = {name: source / "notebooks" / path.name for name, path in notebook_paths().items()}
    return [
        _read_case(name, path, case_folder(name, source))
        for name, path in paths.items()
        if path.is_file()
    ]
