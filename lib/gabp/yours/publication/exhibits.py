"""A notebook's exhibits, saved also in the forms that a journal asks for."""

from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, display
from latex2mathml.converter import convert

from gabp.files.writing import write_file
from gabp.report.exhibits import Exhibits, exhibit_stem
from gabp.report.rendering import Formats
from gabp.report.style import Plot
from gabp.yours.publication.equation import Equation, equation_of
from gabp.yours.publication.figures import printed_figure
from gabp.yours.publication.grey import distinguish_series
from gabp.yours.publication.layout import PrintedTable, blocks_of
from gabp.yours.publication.tex import equation_tex, figure_tex, main_tex, table_tex
from gabp.yours.publication.word import word_file

WORD_FILE, MAIN_TEX = "tables.docx", "main.tex"


class PaperExhibits(Exhibits):
    """`Exhibits` that also saves each table as TeX, and each figure as PDF and 300 dpi PNG.

    Call `write_documents` after the last one. In the documents an exhibit keeps its number, and
    those named by a word are A1, A2 and so on. Without ``for_print``, it shows the same, and saves
    only what `Exhibits` does.
    """

    def __init__(self, case: str, output_dir: str | Path, for_print: bool = True) -> None:
        super().__init__(case, output_dir)
        self.output_dir, self.for_print = Path(output_dir), for_print
        self._tex: dict[str, str] = {}
        self._word: dict[str, PrintedTable | Equation] = {}
        self._numbers: dict[str, str] = {}
        self._appendix: dict[str, list[str]] = {"table": [], "figure": []}

    def table(
        self,
        name: int | str,
        table: pd.DataFrame,
        caption: str,
        data: str = "",
        formats: Formats = ".4g",
        rows: int | None = None,
    ) -> None:
        """Show and save a table. Only the CSV file has more than the first ``rows``."""
        super().table(name, table, caption, data, formats, rows)
        stem = self._register("table", name)
        if rows is not None and len(table) > rows:
            caption = f"{caption} The first {rows} of {len(table)} rows."
        printed = PrintedTable(self._numbers[stem], caption, blocks_of(table.iloc[:rows], formats))
        self._word[stem] = printed
        self._save_tex(stem, table_tex(printed, stem))

    def figure(self, name: int | str, plot: Plot, caption: str, data: str = "") -> None:
        """Show a figure, and then lay it out for print and save it."""
        distinguish_series(plot.figure)
        super().figure(name, plot, caption, data)
        if not self.for_print:
            return
        stem = self._register("figure", name)
        printed = printed_figure(plot.figure)
        write_file(self.folder / f"{stem}.pdf", printed.pdf)
        write_file(self.folder / f"{stem}.png", printed.png)
        self._save_tex(stem, figure_tex(stem, f"{caption} {plot.note}"))

    def equation(
        self, model: Any, scaling: int | str = "scaling", weights: int | str = "weights"
    ) -> None:
        """Show and save a fitted network as formulas, and two tables with the given names."""
        equation = equation_of(model)
        steps = [
            f"<p>{escape(words)}</p>{convert(formula, display='block')}"
            for words, formula in equation.steps
        ]
        text = "\n".join([*steps, f"<p>{escape(equation.remark)}</p>"])
        # The classes keep MathJax from reading a name's dollar signs as mathematics.
        display(HTML(f'<div class="tex2jax_ignore mathjax_ignore">{text}</div>'))
        self._word["equation"] = equation
        self._save_tex("equation", equation_tex(equation))
        self.table(scaling, equation.scaling, "The equation's inputs, and their scaling.")
        self.table(weights, equation.weights, "The equation's weights, for each hidden unit j.")

    def write_documents(self) -> None:
        """Write ``tables.docx`` in ``output_dir``, and ``main.tex`` beside the exhibits."""
        if not self.for_print:
            return
        write_file(self.output_dir / WORD_FILE, word_file(self._word.values()))
        write_file(self.folder / MAIN_TEX, main_tex(self._tex, self._numbers))

    def _register(self, kind: str, name: int | str) -> str:
        """Give an exhibit its number in the documents, and return its file's stem."""
        stem = exhibit_stem(kind, name)
        if isinstance(name, int):
            self._numbers[stem] = str(name)
        elif stem not in self._numbers:
            self._appendix[kind].append(stem)
            self._numbers[stem] = f"A{len(self._appendix[kind])}"
        return stem

    def _save_tex(self, stem: str, text: str) -> None:
        self._tex[stem] = text
        if self.for_print:
            write_file(self.folder / f"{stem}.tex", text)
