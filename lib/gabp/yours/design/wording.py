"""Phrases that the messages of ``gabp design`` share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


def unknown_name(kind: str, name: str, known: Collection[str]) -> str:
    """Say that there is no such thing, and what was probably meant.

    >>> unknown_name("key", "Limit", ["cost", "limits"])
    "there is no key 'Limit'. Did you mean limits? Choose from: cost, limits"
    """
    by_lower = {each.lower(): each for each in known}
    near = get_close_matches(name.lower(), by_lower, 1)
    hint = f" Did you mean {by_lower[near[0]]}?" if near else ""
    return f"there is no {kind} {name!r}.{hint} Choose from: {', '.join(known)}"


def counted(count: int, noun: str = "run") -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def numbered(numbers: Iterable[int]) -> str:
    """Name some runs.

    >>> numbered([3]), numbered([3, 4, 7])
    ('run 3', 'runs 3, 4 and 7')
    """
    *first, last = map(str, numbers)
    if len(first) > 12:
        first, last = first[:10], f"{len(first) - 9} more"
    return f"runs {', '.join(first)} and {last}" if first else f"run {last}"
