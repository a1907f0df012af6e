"""A run's saved exhibits, each matched with the place where its notebook shows it."""

import base64
import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from gabp.batch.pages.addresses import data_address
from gabp.batch.pages.pictures import Part, picture_parts
from gabp.evaluate.estimates import Estimate
from gabp.files.writing import unprotected
from gabp.report.rendering import caption_html, estimate_text, table_html

#: The exhibit on which every conclusion rests.
READINGS = "extra_readings"
_ESTIMATE = ("value", "low", "high")
#: A cell's number, and that of one of its outputs.
Place = tuple[int, int]


def csv_rows(content: bytes) -> list[dict[str, str]]:
    """Return a CSV file's rows as a reader should see them."""
    rows = csv.DictReader(io.StringIO(content.decode(), newline=""))
    return [{name: unprotected(cell) for name, cell in row.items()} for row in rows]


@dataclass(eq=False)
class Exhibit:
    """A table or a figure. ``folder`` is its files' address; without one, they go into the page."""

    stem: str
    title: str
    caption: str
    data: str
    numbers: bytes | None
    picture: bytes | None
    folder: str
    alt: str = ""
    table: str = ""
    #: The outputs that show it in the notebook: a table's one, or a picture and its caption.
    places: tuple[Place, ...] = ()

    @property
    def is_ours(self) -> bool:
        return self.stem.startswith("extra_")

    @property
    def short_label(self) -> str:
        """The paper's number, or the name of an addition of ours."""
        return self.stem.removeprefix("extra_").replace("_", " ") if self.is_ours else self.title

    @property
    def label(self) -> str:
        return f"{self.title}: {self.short_label}" if self.is_ours else self.title

    @property
    def csv_address(self) -> str:
        if self.numbers is None:
            return ""
        if self.folder:
            return f"{self.folder}/{self.stem}.csv"
        return data_address(self.numbers, "text/csv;charset=utf-8")

    @property
    def png_address(self) -> str:
        return f"{self.folder}/{self.stem}.png" if self.folder and self.picture else ""

    @property
    def readings(self) -> dict[str, list[dict[str, str]]]:
        """Each conclusion's rows, if this is the figure of readings: a phone makes it small."""
        grouped: dict[str, list[dict[str, str]]] = {}
        if self.stem == READINGS and self.numbers:
            for row in csv_rows(self.numbers):
                if {"conclusion", *_ESTIMATE} <= set(row):
                    value, low, high = (float(row[key] or "nan") for key in _ESTIMATE)
                    row["effect"] = estimate_text(Estimate(value, low, high))
                    grouped.setdefault(row["conclusion"], []).append(row)
        return grouped

    @property
    def parts(self) -> list[Part]:
        return picture_parts(self.picture, self.png_address) if self.picture else []


def _whole_table(numbers: bytes, shown: str) -> str:
    """Return the notebook's own table if that has every row, and otherwise the saved one."""
    table = BeautifulSoup(shown, "html.parser").table
    if table and len(table.select("tbody tr")) >= len(csv_rows(numbers)):
        return str(table)
    saved = pd.read_csv(io.BytesIO(numbers), keep_default_na=False, na_values=[""])
    return table_html(saved.map(unprotected).rename(columns=unprotected), ".6g")


def read_exhibits(files: Mapping[str, bytes], notebook: NotebookNode, folder: str) -> list[Exhibit]:
    """Return the exhibits that ``captions.csv`` lists among ``files``, in the notebook's order."""
    unclaimed = {
        (number, position): output["data"]["text/html"]
        for number, cell in enumerate(notebook.cells)
        for position, output in enumerate(cell.get("outputs", ()))
        if "text/html" in output.get("data", {})
    }
    exhibits = []
    for row in csv_rows(files.get("captions.csv", b"")):
        stem = row["exhibit"]
        title, caption, data = row.get("title", stem), row.get("caption", ""), row.get("data", "")
        numbers, picture = files.get(f"{stem}.csv"), files.get(f"{stem}.png")
        exhibit = Exhibit(stem, title, caption, data, numbers, picture, folder, alt=caption)

        # Of two exhibits with one caption, the first to be listed is the first to be shown.
        heading, shown = caption_html(title, caption, data), ""
        if place := next((at for at, html in unclaimed.items() if html.startswith(heading)), None):
            shown, exhibit.places = unclaimed.pop(place), (place,)
            number, position = place
            if picture and position:
                exhibit.places += ((number, position - 1),)
                output = notebook.cells[number].outputs[position - 1]
                exhibit.alt = output.get("metadata", {}).get("image/png", {}).get("alt", caption)
                if not folder and "image/png" in output.get("data", {}):
                    # The saved picture may be one for print, which is too large for a page.
                    exhibit.picture = base64.b64decode(output["data"]["image/png"])
        if numbers and not picture:
            exhibit.table = _whole_table(numbers, shown)
        exhibits.append(exhibit)
    return exhibits
