"""The parts of a zipped workbook, for what calamine does not report."""

import io
import zipfile
from xml.etree import ElementTree


def is_zipped(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def is_ods(content: bytes) -> bool:
    return b"opendocument" in content[:100]


def part(content: bytes, name: str) -> bytes:
    """One file of the archive, or nothing if it has none of that name."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return archive.read(name) if name in archive.namelist() else b""


def sheet_xml(content: bytes, sheet: str) -> bytes:
    try:
        book = ElementTree.fromstring(part(content, "xl/workbook.xml"))
        links = ElementTree.fromstring(part(content, "xl/_rels/workbook.xml.rels"))
        entries = {entry.get("name"): entry for entry in book.iterfind(".//{*}sheet")}
        link = next(v for key, v in entries[sheet].items() if key.endswith("}id"))
        target = {entry.get("Id"): entry.attrib["Target"] for entry in links}[link]
    except (KeyError, StopIteration, ElementTree.ParseError):
        return b""  # another kind of zipped workbook, such as ods
    return part(content, target[1:] if target.startswith("/") else f"xl/{target}")
