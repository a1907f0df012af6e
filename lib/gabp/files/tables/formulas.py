"""Finding the formulas that a program wrote to an xlsx file, and no spreadsheet has computed.

Calamine reads such a cell as empty, so they are looked for in the sheet's XML.
"""

import re

from gabp.files.tables.cells import column_position
from gabp.files.tables.workbook_xml import is_zipped, sheet_xml

_NO_VALUE = re.compile(
    rb"<c (?P<attributes>[^<>]*)>\s*<f\b[^<>]*(?:/>|>[^<]*</f>)\s*"
    rb"(?P<value><v\s*/>|<v></v>)?\s*</c>"
)
_ADDRESS = re.compile(rb'\br="([A-Z]{1,3})([0-9]{1,7})"')


def unsaved_formulas(content: bytes, sheet: str) -> list[tuple[int, int]]:
    """The row and column, counted from 0, of each formula that has no saved value."""
    if not is_zipped(content):
        return []
    cells = []
    for cell in _NO_VALUE.finditer(sheet_xml(content, sheet)):
        gave_empty_text = cell["value"] and b't="str"' in cell["attributes"]
        if not gave_empty_text and (address := _ADDRESS.search(cell["attributes"])):
            cells.append((int(address[2]) - 1, column_position(address[1].decode())))
    return cells
