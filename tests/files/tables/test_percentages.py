"""A cell that shows 1.78 % is 1.78, and a column's unit is known wherever the file puts it."""

import re
import zipfile
from decimal import Decimal

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.files.printed.columns import read_raw_columns
from gabp.files.printed.digits import as_text
from gabp.files.tables.cells import Percent
from gabp.files.tables.table import Table, TableWarning, read_table

pytestmark = pytest.mark.filterwarnings("ignore::gabp.files.tables.table.TableWarning")

STORED, SHOWN = [0.0178, 0.07, 0.0057, 1.1 / 100], [1.78, 7, 0.57, 1.1]


def xlsx(folder, values=STORED, codes=("0.00%",) * 4, labels="abcdef"):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes on the tests"
    sheet = book.create_sheet("tests")
    sheet["B2"], sheet["C2"] = "id", "rho"
    for row, (value, code) in enumerate(zip(values, codes, strict=True), start=3):
        sheet.cell(row, 2, labels[row - 3])
        sheet.cell(row, 3, value).number_format = code
    book.save(folder / "t.xlsx")
    return folder / "t.xlsx"


def xls(folder):
    book = xlwt.Workbook()
    sheet = book.add_sheet("tests")
    sheet.write(1, 1, "rho")
    for row, (value, code) in enumerate(zip(STORED, ["0.00%", "0.000%"] * 2, strict=True), start=2):
        sheet.write(row, 1, value, xlwt.easyxf(num_format_str=code))
    book.save(str(folder / "t.xls"))
    return folder / "t.xls"


def ods(folder):
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    cells = ['office:value-type="string" office:string-value="rho"']
    cells += [f'office:value-type="percentage" office:value="{value}"' for value in STORED]
    rows = "".join(
        f"<table:table-row>{gap}<table:table-cell {c}/></table:table-row>" for c in cells
    )
    empty = f'<table:table-row table:number-rows-repeated="2">{gap}</table:table-row>'
    with zipfile.ZipFile(folder / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="tests">{empty}{rows}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
    return folder / "t.ods"


def xlsx_with_prefixes_and_no_addresses(folder):
    book = openpyxl.Workbook()
    for row in [("id", "rho"), *zip("abcd", STORED, strict=True)]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).number_format = "0%"
    book.save(folder / "plain.xlsx")
    with zipfile.ZipFile(folder / "plain.xlsx") as old, zipfile.ZipFile(folder / "t", "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            if name.endswith("sheet1.xml"):
                xml = re.sub(r"<(/?)(?=\w)", r"<\1x:", re.sub(r' r="\w+"', "", xml))
                xml = xml.replace("xmlns=", "xmlns:x=")
            new.writestr(name, xml)
    return folder / "t"


def text(folder, content="id;rho|a;1,78%|b;7 %|c;0,57\u202f%|d;1,1％"):
    (folder / "t.csv").write_text(content.replace("|", "\n"), encoding="utf-8")
    return folder / "t.csv"


@pytest.mark.parametrize("save", [xlsx, xls, ods, xlsx_with_prefixes_and_no_addresses, text])
def test_every_format_gives_the_number_shown(tmp_path, save):
    frame = read_table(save(tmp_path))
    assert frame.rho.tolist() == SHOWN
    assert frame.attrs["units"] == {"rho": "%"}


@pytest.mark.parametrize("code", ["0%", "0.0\\ %", "#,##0.00%;[Red]-#,##0.00%", "0.0%_)"])
def test_a_percent_format_is_reported(tmp_path, code):
    with pytest.warns(TableWarning, match="read as shown.*rho"):
        assert read_table(xlsx(tmp_path, codes=[code] * 4)).rho.tolist() == SHOWN


@pytest.mark.parametrize("code", ['0.00"%"', "0.00\\%", "0.00_%", "General"])
def test_a_sign_that_is_only_text_scales_nothing(tmp_path, code):
    assert read_table(xlsx(tmp_path, SHOWN, [code] * 4)).rho.tolist() == SHOWN


def test_a_cell_that_lacks_the_format_is_read_only_if_its_scale_is_clear(tmp_path):
    codes = ["0%", "0%", "General", "General", "General", "0%"]
    frame = read_table(xlsx(tmp_path, [0.0178, 0.03, 0.02, 0, "2.5 %", "-"], codes))
    assert frame.rho.dropna().tolist() == [1.78, 3, 2, 0, 2.5]
    with pytest.raises(ValueError, match=r"C5 \(rho\) holds '2' among percentages"):
        read_table(xlsx(tmp_path, [0.0178, 0.03, 2], codes[:3]))
    assert read_table(text(tmp_path, "id,rho|a,0|b,2%|c,0.0")).rho.tolist() == [0, 2, 0]


def test_a_closing_row_is_known_whatever_its_format(tmp_path):
    labels, codes = [*"abcd", "Mean", "Max"], ["0%"] * 5 + ["General"]
    frame = read_table(xlsx(tmp_path, [*STORED, sum(STORED) / 4, 0.07], codes, labels))
    assert frame.rho.tolist() == SHOWN


def test_an_audit_sees_the_percentages_as_printed(tmp_path):
    columns, separator, _ = read_raw_columns(xlsx(tmp_path), None, None)
    text = as_text({"MAPE": columns["rho"]}, None, separator)
    assert text["MAPE"] == ["1.78%", "7%", "0.57%", "1.1%"]


@settings(derandomize=True, deadline=None)
@given(st.decimals(-(10**5), 10**5, places=8))
def test_no_dust_is_added(shown):
    assert Percent(shown / Decimal(100)).shown == float(shown) == Percent(float(shown) / 100).shown


def test_a_unit_may_be_in_the_cells_below_the_name_or_in_it(tmp_path):
    content = "id,b,h,fc (MPa),L (m),a/d|name,[mm],,,,-|A,1,2 cm,3,4 mm,5|B,2,3 cm,4,5 mm,6"
    table = Table(text(tmp_path, content))
    assert list(map(table.unit, table.names)) == ["", "mm", "cm", "MPa", "mm", ""]
