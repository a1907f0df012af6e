"""Tables and the equation as TeX files to input, and a main file that inputs them all."""

from collections.abc import Mapping
from pathlib import Path
from string import Template

from gabp.yours.publication.equation import Equation
from gabp.yours.publication.layout import DIGIT_MM, Column, PrintedTable, is_number, line_count
from gabp.yours.publication.tex_text import tex_text

#: A table with more lines than this may not fit on a page, and so cannot float.
FLOAT_LINES = 50


def table_tex(table: PrintedTable, label: str) -> str:
    """Return a booktabs table: a float, or if it needs more than a page, a longtable."""
    caption = rf"\caption{{{tex_text(table.caption)}}}\label{{tab:{label}}}"
    if sum(line_count(block) + 2 for block in table.blocks) <= FLOAT_LINES:
        body = "\n\\par\\medskip\n".join(map(_tabular, table.blocks))
        lines = [r"\begin{table}[htbp]", r"\centering\small", caption, body, r"\end{table}"]
    else:
        first, *rest = table.blocks
        lines = [r"\begingroup\small", _longtable(first, caption)]
        for block in rest:  # each longtable takes a number, even without a caption
            lines += [r"\addtocounter{table}{-1}", _longtable(block)]
        lines.append(r"\endgroup")
    return "\n".join(["% Needs the packages array, booktabs, graphicx and longtable.", *lines, ""])


def equation_tex(equation: Equation) -> str:
    lines = []
    for words, formula in equation.steps:
        lines += [tex_text(words), r"\begin{equation}", formula, r"\end{equation}"]
    return "\n".join([*lines, tex_text(equation.remark), ""])


def figure_tex(stem: str, caption: str) -> str:
    lines = [
        r"\begin{figure}[htbp]\centering",
        rf"\includegraphics{{{stem}.pdf}}",
        rf"\caption{{{tex_text(caption)}}}\label{{fig:{stem}}}",
        r"\end{figure}",
    ]
    return "\n".join([*lines, ""])


def main_tex(files: Mapping[str, str], numbers: Mapping[str, str]) -> str:
    """Return a document that inputs the files, given as their text by their stems.

    ``numbers`` has each table's and figure's number, so that they are the same as in the report.
    """
    body = []
    for stem in files:
        if stem in numbers:
            body.append(rf"\exhibit{{{numbers[stem]}}}{{{stem}}}")
        else:
            body.append(rf"\clearpage\input{{{stem}}}")
    others = sorted({letter for text in files.values() for letter in text if not letter.isascii()})
    template = Template(Path(__file__).with_name("main.tex").read_text(encoding="utf-8"))
    letters = ""
    if others:
        letters = Path(__file__).with_name("letters.tex").read_text(encoding="utf-8")
        letters += "".join(f"\\otherletter{{{ord(letter):04X}}}\n" for letter in others)
    return template.substitute(letters=letters, body="\n".join(body))


def _alignment(block: list[Column]) -> str:
    def of(column: Column) -> str:
        if not column.wraps:
            return "r" if column.numeric else "l"
        ragged = r"\raggedleft" if column.numeric else r"\raggedright"
        return rf">{{{ragged}\arraybackslash}}p{{{column.width * DIGIT_MM:.0f}mm}}"

    return "".join(map(of, block))


def _cell(text: str, column: Column) -> str:
    if not (column.numeric and is_number(text)):
        return tex_text(text)
    return text.replace("-", "$-$").replace("%", r"\%")


def _head(block: list[Column]) -> list[str]:
    headings = " & ".join(tex_text(column.heading) for column in block)
    return [r"\toprule", rf"{headings} \\", r"\midrule"]


def _rows(block: list[Column]) -> list[str]:
    cells = [[_cell(text, column) for text in column.cells] for column in block]
    return [rf"{' & '.join(row)} \\" for row in zip(*cells, strict=True)]


def _tabular(block: list[Column]) -> str:
    lines = [
        # Only on a page narrower than the one that the blocks were made for does this shrink them.
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{_alignment(block)}}}",
        *_head(block),
        *_rows(block),
        r"\bottomrule",
        r"\end{tabular}}",
    ]
    return "\n".join(lines)


def _longtable(block: list[Column], caption: str = "") -> str:
    lines = [rf"\begin{{longtable}}{{{_alignment(block)}}}"]
    if caption:
        lines += [rf"{caption} \\", *_head(block), r"\endfirsthead"]
    lines += [*_head(block), r"\endhead", r"\bottomrule", r"\endfoot"]
    return "\n".join([*lines, *_rows(block), r"\end{longtable}"])
