"""A user's names, made fit to print."""

import unicodedata

from gabp.learn.columns.units import split_name


def printable(text: str) -> str:
    r"""Put the text on one line, and spell out what has no shape and no place in a document.

    >>> printable("top\nbar\x07")
    'top bar[U+0007]'
    """
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(f"[U+{ord(letter):04X}]" if _is_control(letter) else letter for letter in line)


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff"


def with_unit(name: str, unit: str) -> str:
    """Add the unit to a name that does not state it.

    >>> with_unit("b", "mm"), with_unit("b (mm)", "mm"), with_unit("ratio", "")
    ('b (mm)', 'b (mm)', 'ratio')
    """
    return f"{name} ({unit})" if unit and not split_name(name)[1] else name
