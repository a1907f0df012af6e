"""How the messages of ``gabp design`` speak of runs."""

from collections.abc import Iterable

from gabp.wording import first_few, listed

MOST_NAMED = 12


def counted(count: int, noun: str = "run") -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def numbered(numbers: Iterable[int]) -> str:
    """Name some runs.

    >>> numbered([3]), numbered([3, 4, 7])
    ('run 3', 'runs 3, 4 and 7')
    """
    runs = list(numbers)
    if len(runs) == 1:
        return f"run {runs[0]}"
    return f"runs {first_few(runs, MOST_NAMED) if len(runs) > MOST_NAMED else listed(runs)}"
