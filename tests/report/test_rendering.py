import numpy as np
import pandas as pd

from gabp.report.rendering import format_number, table_html


def test_numbers_read_plainly():
    assert format_number(-0.0001, ".2f") == "0.00"
    assert format_number(123456.7) == "123500"


def test_tables_are_whole_and_their_text_is_escaped():
    table = pd.DataFrame({"<b>": ["<script>" + "x" * 200] * 99, "y": np.nan}, index=["<i>"] * 99)
    html = table_html(table)
    assert not any(tag in html for tag in ("<b>", "<script>", "<i>", "nan"))
    assert html.count("x" * 200) == 99
