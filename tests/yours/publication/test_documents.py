"""Tables and figures in the forms that a journal takes."""

import os
import re
import subprocess
import time

import docx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.text import Text
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image
from pypdf import PdfReader

from gabp.report import plots
from gabp.yours.publication.calculator import write_calculator
from gabp.yours.publication.exhibits import PaperExhibits
from gabp.yours.publication.figures import printed_figure
from gabp.yours.publication.grey import distinguish_series
from gabp.yours.publication.layout import GAP_DIGITS, PAGE_DIGITS, blocks_of
from gabp.yours.publication.tex_text import SPELT
from gabp.yours.publication.text import printable

SERIES = pd.DataFrame(np.arange(300.0).reshape(100, 3) % 7, columns=["BP", "GA-BP", "$a_1$"])


def publish(case, folder):
    exhibits = PaperExhibits("study", folder)
    exhibits.table(1, case.x.describe().T, "100% of 强度 & more.")
    exhibits.table(2, case.x.iloc[np.arange(80) % 40], "Long.", rows=70)
    wide = pd.DataFrame(-np.pi * np.eye(3, 20), ["[a]", "*b", "W" * 150]).add_prefix("Column_")
    exhibits.table("wide", wide, "Wide.")
    letters = re.findall(".{1,9}", "".join(sorted(SPELT)) + "กำลัง")
    exhibits.table("letters", pd.DataFrame({"letters": letters}), "Letters.")
    exhibits.equation(case.model)
    exhibits.figure(1, plots.lines(SERIES, "Epoch", "强度 ρ (%)"), "A_b.")
    exhibits.write_documents()
    write_calculator(case.model, folder / "calculator.xlsx")
    return exhibits.folder


@pytest.fixture(scope="module")
def published(networks, tmp_path_factory):
    return publish(networks["everything"], tmp_path_factory.mktemp("paper"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


def test_a_run_on_another_day_gives_the_same_bytes(networks, published, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 2e9)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "2000000000")
    publish(networks["everything"], tmp_path)
    assert contents(tmp_path) == contents(published.parents[1])


def test_the_word_file_has_every_table_with_its_names_and_the_formulas(networks, published):
    document = docx.Document(published.parents[1] / "tables.docx")
    captions = [p.text for p in document.paragraphs if p.style.name == "Caption"]
    assert [text.split(".")[0][6:] for text in captions] == ["1", "2", "A1", "A2", "A3", "A4"]
    assert captions[1] == "Table 2. Long. The first 70 of 80 rows."
    names = networks["everything"].x.columns[:4]
    assert [cell.text for cell in document.tables[0].columns[0].cells[1:]] == [
        *map(printable, names)
    ]
    assert max(sum(column.width.mm for column in table.columns) for table in document.tables) <= 180

    formulas = ["".join(f.itertext()) for f in document.element.xpath("//m:oMath")]
    tex = (published / "equation.tex").read_text(encoding="utf-8")
    assert len(formulas) == tex.count(r"\begin{equation}") == 4
    assert (
        re.findall(r"\d+\.\d+", formulas[-1]) == re.findall(r"\d+\.\d+", tex.split("y = ")[1])[:3]
    )


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=90), min_size=1, max_size=30))
def test_blocks_fit_the_page_and_keep_every_column(names):
    table = pd.DataFrame([range(len(names))], index=[names[0]], columns=names)
    blocks = blocks_of(table)
    assert all(sum(c.width + GAP_DIGITS for c in block) <= PAGE_DIGITS for block in blocks)
    assert all(block[0].cells == [printable(names[0])] for block in blocks)
    kept = [(column.heading, *column.cells) for block in blocks for column in block[1:]]
    assert kept == [(printable(name), str(k)) for k, name in enumerate(names)]


def test_a_figure_is_saved_as_vectors_and_at_300_dpi_in_one_column(published):
    page = PdfReader(published / "figure_01.pdf").pages[0]
    assert float(page.mediabox.width) / 72 * 25.4 == pytest.approx(90, abs=0.1)
    assert not page.images
    with Image.open(published / "figure_01.png") as picture:
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert picture.width / 300 * 25.4 == pytest.approx(90, abs=0.1)


@pytest.mark.parametrize(("panels", "width_mm"), [(1, 90), (2, 180)])
def test_type_keeps_its_size_and_stays_inside_the_figure(panels, width_mm):
    table = SERIES.add_prefix("A model with a long name, ")
    label = "The mean of the squared errors on the rows that were held out (kN²)"
    figure = plots.lines({f"{label} {k}": table for k in range(panels)}, label, label).figure
    printed_figure(figure)
    assert figure.get_figwidth() * 25.4 == pytest.approx(width_mm)
    assert all(7 <= text.get_fontsize() <= 8 for text in figure.findobj(Text) if text.get_text())
    figure.draw_without_rendering()
    for axes in figure.axes:
        for text in axes.title, axes.xaxis.label, axes.yaxis.label:
            assert all(figure.bbox.contains(*xy) for xy in text.get_window_extent().corners())
    assert figure.legends[0].get_window_extent().width <= figure.bbox.width


def test_series_and_their_legend_differ_without_colour():
    lines, bars = plots.lines(SERIES, "x", "y").figure, plots.bars(SERIES[:2], "x").figure
    for figure in lines, bars:
        distinguish_series(figure)
    for handles in lines.axes[0].lines, lines.legends[0].legend_handles:
        assert [line.get_linestyle() for line in handles] == ["-", "--", ":"]
    assert len({bar.get_hatch() for bar in bars.legends[0].legend_handles}) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "chinese"), [("pdflatex", "6297538B"), ("lualatex", "抗压强度")]
)
def test_the_tex_compiles_fits_the_page_and_prints_the_names(published, tmp_path, engine, chinese):
    command = [
        engine,
        "-halt-on-error",
        "-interaction=nonstopmode",
        f"-output-directory={tmp_path}",
    ]
    environment = os.environ | {"OSFONTDIR": str(FONT_PATH.parent)}
    for _ in range(2):  # a longtable finds its widths in the first run
        run = subprocess.run(
            [*command, "main"], cwd=published, env=environment, capture_output=True
        )
    log = run.stdout.decode(errors="replace")
    assert run.returncode == 0, log
    assert not re.findall("Overfull.*|Missing character.*|Float too large.*", log)
    text = "".join(
        "".join(page.extract_text().split()) for page in PdfReader(tmp_path / "main.pdf").pages
    )
    for expected in (
        chinese,
        '=1+1#$x${a}\\b^~<<|>>"q"\'`',
        "@year--[a][U+0007]b",
        "_l&loss(%)",
        "TableA4",
    ):
        assert expected in text
