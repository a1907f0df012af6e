"""Forms that real test databases take, each beside the look-alike that must be left alone."""

import warnings

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import savemat

from gabp.files.tables.table import Table, TableWarning, read_columns, read_table

BODY = [[278, 216, 55.8, 74.8], [388, 411, 36.9, 239.1], [186, 384, 43.6, 93.1]]
NAMES = ["b", "d", "fc", "V"]
TESTS = pd.DataFrame(
    np.random.default_rng(0).uniform(20, 400, (30, 3)).round(1),
    pd.Index([f"S{i}" for i in range(30)], name="id"),
    ["b", "h", "y"],
)


@pytest.fixture
def text(tmp_path):
    def write(content, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(content.replace("|", "\n").encode(encoding))
        return tmp_path / "t.csv"

    return write


@pytest.fixture
def book(tmp_path):
    def write(rows, merges="", **others):
        workbook = openpyxl.Workbook()
        for name, cells in {"tests": rows, **others}.items():
            sheet = workbook.create_sheet(name)
            for row in cells:
                sheet.append([None if cell == "" else cell for cell in row])
        for cells in merges.split():
            workbook["tests"].merge_cells(cells)
        workbook.save(tmp_path / "t.xlsx")
        return tmp_path / "t.xlsx"

    return write


def csv(rows):
    return "|".join(",".join(map(str, row)) for row in rows)


def test_rows_under_a_merged_cell_have_its_value_and_other_gaps_stay(book):
    rows = [["lab", "b", "d", "V"], ["A", 1, 5, 7], ["", "", 6, 8], ["B", 3, "", 9], ["", "", 4, 2]]
    table = Table(book(rows, "A2:A3 B2:B3 A4:A5 B4:C4"))
    assert table.labels("lab") == ["A", "A", "B", "B"]
    np.testing.assert_array_equal(table.numbers("b"), [1, 1, 3, np.nan])
    assert table.numbers("d").tolist() == [5, 6, 3, 4]


def test_a_record_two_rows_tall_and_a_merged_footnote_add_no_rows(book):
    rows = [["b", "V"], [1, 2], [], [3, 4], ["All were tested at 28 days"]]
    assert Table(book(rows, "A2:A3 B2:B3 A5:B6")).row_numbers == [2, 4]


@pytest.mark.parametrize(
    ("head", "merges", "names"),
    [
        ("Section,,Concrete,Load|b,d,fc,V", "A1:B1", NAMES),
        ("Section,,fc,V|b,d,,", "A1:B1 C1:C2 D1:D2", NAMES),
        ("Section,,fc,V|b,d,MPa,kN", "A1:B1", NAMES),
        ("Section,Section,fc,V|b,d,,", "", NAMES),
        ("Beam,,,V|b,d,fc,", "A1:C1 D1:D2", NAMES),
        (",,,V|b,d,fc,", "", NAMES),
        ("Tests,,,|Section,,fc,V|b,d,,|mm,mm,MPa,kN", "A1:D1 A2:B2", NAMES),
        (
            "Bars,,Links,|d,fy,d,fy",
            "A1:B1 C1:D1",
            ["d (Bars)", "fy (Bars)", "d (Links)", "fy (Links)"],
        ),
        ("Source,Steel,Concrete,|Year,Mn,ft,V", "C1:D1", ["Year", "Mn", "ft", "V"]),
        ("b,d,fc,V|mm,mm,MPa,kN", "", NAMES),
        ("b,d,Load,|mm,mm,kN,kip", "C1:D1", ["b", "d", "Load", "column D"]),
        ("Tests,,,|,d,fc,V", "", ["column A", "d", "fc", "V"]),
    ],
)
def test_headings(book, text, head, merges, names):
    rows = [line.split(",") for line in head.split("|")] + BODY
    for path in book(rows, merges), text(csv(rows)):
        table = Table(path)
        assert (table.names, len(table)) == (names, 3)


def test_a_table_without_names_keeps_its_first_row(book, text):
    for path in book(BODY), text(csv(BODY)):
        with pytest.warns(TableWarning, match="named by letter"):
            table = read_table(path)
        assert list(table) == [f"column {letter}" for letter in "ABCD"]
        assert table.to_numpy().tolist() == BODY


@pytest.mark.parametrize("first", ["0,1,2,3", "7,14,28,900", "7 d,14 d,28 d,90 d"])
def test_numbers_that_could_be_names_stop(text, first):
    with pytest.raises(ValueError, match="row of names"):
        Table(text(f"{first}|{csv(BODY)}"))


@pytest.mark.parametrize(
    "head", ["  b  d fc   V", "# b d fc V", "Tests of beams cast in May|b d fc V"]
)
@pytest.mark.parametrize("mark", ".,")
def test_spaces_separate(text, head, mark):
    body = csv(BODY).replace(",", "   ").replace(".", mark).replace("|", " | ")
    table = Table(text(f"{head}|{body}"))
    assert [table.numbers(name).tolist() for name in NAMES] == np.transpose(BODY).tolist()


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("load|1 300|2 500", ["load"]),
        ("peak load|12 kN|13 kN", ["peak load"]),
        ("study,V|Lab 1 2004,25|Lab 2 2005,26", ["study", "V"]),
        ("bars,b,V|3;4,1,2|5;6,3,4", ["bars", "b", "V"]),
        ("m;a;b|A;3,2 ± 0,4;1,5 (0,3)|B;3,1 ± 0,2;2,5 (0,3)", ["m", "a", "b"]),
        ("a;b|3,2 mm;1,5 kN|3,1 mm;2,5 kN", ["a", "b"]),
    ],
)
def test_marks_inside_cells_do_not_separate(text, content, names):
    assert Table(text(content)).names == names


def test_a_matlab_file_has_its_matrices_named(tmp_path):
    savemat(tmp_path / "t.mat", {"input": np.ones((3, 9)), "output": np.ones((1, 9))})
    with pytest.raises(ValueError, match=r"MATLAB file.*input \(3×9\), output \(1×9\)"):
        Table(tmp_path / "t.mat")


def test_the_wanted_columns_choose_a_sheet_if_only_one_has_them(book):
    path = book([NAMES, *BODY], key=[["No", "symbol"], [1, "V"], [2, "b"]], new=[["b"], [1], [2]])
    assert Table(path, wanted=["v"]).sheet == "tests"
    with pytest.warns(TableWarning, match="Sheet 'tests'"):
        assert len(read_columns(path, ["b", "d"])) == 3
    with pytest.raises(ValueError, match=r"several sheets.*\['tests', 'new'\]"):
        Table(path, wanted=["b"])


def test_a_formula_without_a_value_stops_only_its_own_column(book):
    table = Table(book([["b", "y", "A"], [1, 2, "=A2*2"], [2, 3, "=A3*2"]]))
    assert table.numbers("y").tolist() == [2, 3]
    with pytest.raises(ValueError, match=r"cell C2 \(A\) is a formula with no saved value"):
        table.values("A")


def test_sodium_is_a_category_but_no_number(text):
    table = Table(text("ion,x,salt|NA,1,Na|Na,Na,Na|K,3,Na"))
    assert table.labels("ion") == [None, "Na", "K"]
    assert table.values("salt").tolist() == ["Na"] * 3
    np.testing.assert_array_equal(table.values("x"), [1, np.nan, 3])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("宽度,强度", "gbk"),
        ("b,宽(mm)", "gbk"),
        ("寬度,強度", "big5"),
        ("幅,圧縮強度", "shift_jis"),
        ("폭,강도", "euc_kr"),
        ("ширина,V", "cp1251"),
    ],
)
def test_another_script_stops_until_its_encoding_is_named(text, names, encoding):
    path = text(f"{names}|1,2", encoding)
    with pytest.raises(ValueError, match="--encoding"):
        Table(path)
    assert Table(path, encoding=encoding).names == names.split(",")


def test_western_accents_and_signs_do_not_stop(text):
    names = ["Größe", "Ø", "µm²", "°C", "tensão à tração", "“é”", "‰", "±°", "Ø²", "pää", "W/m²·°C"]
    assert Table(text(csv([names, range(11)]), "cp1252")).names == names


@pytest.mark.parametrize("labels", [["Mean", "SD", "COV"], ["Gemiddelde", "σ", ""]])
@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}])
def test_closing_statistics_are_left_out_with_a_warning(text, labels, dialect):
    closing = pd.DataFrame([TESTS.mean(), TESTS.std(), TESTS.std() / TESTS.mean()], labels)
    path = text(pd.concat([TESTS, closing.round(2)]).rename_axis("id").to_csv(**dialect))
    for read in read_table, lambda path: read_columns(path, ["y"]):
        with pytest.warns(TableWarning, match="Rows 32, 33, 34 were left out"):
            assert read(path)["y"].tolist() == TESTS["y"].tolist()


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("S1,1,10|S2,2,20|S3,3,30|Avg,2,20", [2, 3, 4]),
        ("A,1,10|A,2,20|Mean,1.5,15|B,3,30|B,4,40|Mean,3.5,35|Total,10,100", [2, 3, 5, 6]),
        ("A,1,10|A,2,20|Mean of A,1.5,15|B,3,30", [2, 3, 5]),
        ("A,1,10|B,2,20|Min,1,10|Max,2,20", [2, 3]),
        ("low,1,10|mid,2,20|max,3,30", [2, 3, 4]),
        ("low,1,10|mid,2,20|max,2,30", [2, 3, 4]),
        ("low,1,10|mid,2,20|max,3,30|Mean,2,20", [2, 3, 4]),
        ("poor,1,10|good,3,30|average,2,26", [2, 3, 4]),
        ("A,1.1,1.1|B,1.1,9.1|C,9.1,1.1|D,9.1,9.1|E,5.1,5.1|F,5.1,5.1", [2, 3, 4, 5, 6, 7]),
        ("SD-1,1,10|SD-2,3,30|SD-3,1,10|SD-4,7,12", [2, 3, 4, 5]),
    ],
)
def test_the_numbers_decide_what_is_a_statistic(text, rows, kept):
    assert Table(text(f"id,b,y|{rows}")).row_numbers == kept


def test_a_plain_table_gives_no_warning(text):
    with warnings.catch_warnings(action="error"):
        assert len(read_table(text(TESTS.to_csv()))) == 30


def test_a_description_by_pandas_is_left_out_whole(text):
    assert len(Table(text(TESTS.to_csv() + TESTS.describe().round(2).to_csv(header=False)))) == 30


def test_statistics_of_the_target_alone_are_left_out(text):
    y = TESTS["y"]
    closing = f"Mean value,,,{y.mean():.0f}|Std. deviation,,,{y.std():.2f}|n,,,30"
    assert len(Table(text(TESTS.to_csv() + closing))) == 30


@pytest.mark.parametrize("rows", ["b,y|b,y|1,2|3,4|5,6", "b,y|1,2|3,4|B, y|5,6|b,y"])
def test_names_that_come_again_where_files_were_joined_are_no_units_and_no_test(text, rows):
    with warnings.catch_warnings(action="error"):
        table = read_table(text(rows))
    assert table.to_dict("list") == {"b": [1, 3, 5], "y": [2, 4, 6]}
    assert table.attrs["units"] == {}
