"""A user's column names, made fit for a figure."""

from collections.abc import Iterable, Mapping
from unicodedata import east_asian_width

from gabp.report.fonts import can_draw


def width(text: str) -> int:
    """Count a Chinese, Japanese or Korean letter as two, since it is twice as wide."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def short(text: str, most: int = 40) -> str:
    if width(text) <= most:
        return text
    text = text[: most - 1]
    while width(text) >= most:
        text = text[:-1]
    return f"{text}…"


def stand_ins(names: Iterable[str], word: str) -> dict[str, str]:
    """Return a numbered label for each name that the fonts cannot draw."""
    numbered = enumerate(names, start=1)
    return {name: f"[{word} {number}]" for number, name in numbered if not can_draw(str(name))}


def key(labels: Mapping[str, str]) -> str:
    """Say what each label stands for, unless it is the name itself."""
    return " ".join(f"{label} is {name}." for name, label in labels.items() if label != name)


def brief_labels(names: Iterable[str], word: str, most: int = 28) -> dict[str, str]:
    """Return a distinct label for each name, which can be drawn and is at most so wide.

    >>> brief_labels(["b", "depth of the web", "depth of the flange"], "Input", 12)
    {'b': 'b', 'depth of the web': '2. depth of…', 'depth of the flange': '3. depth of…'}
    """
    names = list(names)
    undrawable = stand_ins(names, word)
    labels = {}
    for number, name in enumerate(names, start=1):
        fitting = name if width(name) <= most else short(f"{number}. {name}", most)
        labels[name] = undrawable.get(name, fitting)
    return labels
