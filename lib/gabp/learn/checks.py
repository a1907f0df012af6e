"""Checks of settings, with messages that name the setting."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")


def check_count(name: str, value: Any, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; got {value!r}.")


def check_number(name: str, value: Any, interval: str) -> None:
    """Check a number against an interval written like ``"[0, 1)"``."""
    low, high = map(float, interval[1:-1].split(","))
    ends = [end for end, bracket in ((low, interval[0]), (high, interval[-1])) if bracket in "[]"]
    if not (isinstance(value, Real) and (low < float(value) < high or value in ends)):
        raise ValueError(f"{name} must be a number in {interval}; got {value!r}.")
