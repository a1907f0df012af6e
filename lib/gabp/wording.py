"""Phrases that many messages share."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence does.

    >>> listed(["a"]), listed(["a", "b", "c"], "or")
    ('a', 'a, b or c')
    """
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def first_few(items: Iterable[object], most: int) -> str:
    """Join so many items with commas, and count the rest.

    >>> first_few([3, 4], 2), first_few(range(1, 10), 2)
    ('3, 4', '1, 2 and 7 more')
    """
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def suggestions(name: str, known: Collection[str]) -> str:
    """Say what was probably meant, and list the choices.

    >>> suggestions("Limit", ["cost", "limits"])
    'Did you mean limits? Choose from: cost, limits'
    """
    by_lower = {each.lower(): each for each in known}
    near = get_close_matches(name.lower(), by_lower, 1)
    hint = f"Did you mean {by_lower[near[0]]}? " if near else ""
    return f"{hint}Choose from: {', '.join(known)}"


def unknown_name(kind: str, name: str, known: Collection[str]) -> str:
    """Say, in the middle of a sentence, that there is no such thing."""
    return f"there is no {kind} {name!r}. {suggestions(name, known)}"
