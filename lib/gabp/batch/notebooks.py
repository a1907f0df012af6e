"""The shipped notebooks, and the parameters that each accepts."""

import math
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import papermill

from gabp.files.shipped import NOTEBOOKS

Value = bool | int | float | str
# Parameters that the runner sets, or that make sense only to a reader, and why.
_RESERVED = {"output_dir": "use --out instead", "interactive": "sliders need JupyterLab"}


def notebook_paths() -> dict[str, Path]:
    """Return each notebook by its case: ``04_torsion.ipynb`` is "torsion"."""
    return {path.stem[3:]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}


def _choices(name: str, known: Iterable[str]) -> str:
    known = list(known)
    near = get_close_matches(name, known, 1)
    return (f"Did you mean {near[0]}? " if near else "") + f"Choose from: {', '.join(known)}."


def find_case(name: str) -> str:
    """Return the case called ``name``, which may also be its notebook's name."""
    paths = notebook_paths()
    for case, path in paths.items():
        if name in (case, path.stem, path.name):
            return case
    raise ValueError(f"There is no case {name!r}. {_choices(name, paths)}")


def declared_types(case: str) -> dict[str, str]:
    """Return the name of each parameter's type, as annotated in the notebook."""
    # papermill reads braces in a path as a template.
    path = str(notebook_paths()[case]).replace("{", "{{").replace("}", "}}")
    found = papermill.inspect_notebook(path, {})
    return {name: entry["inferred_type_name"] for name, entry in found.items()}


def split_settings(settings: Iterable[str]) -> dict[str, str]:
    """Turn ``NAME=VALUE`` texts into a dictionary."""
    pairs: dict[str, str] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not name:
            raise ValueError(f"Write a parameter as NAME=VALUE, not {setting!r}.")
        if name in pairs:
            raise ValueError(f"The parameter {name} is given twice.")
        pairs[name] = value
    return pairs


def check_names(names: Iterable[str], known: Iterable[str]) -> None:
    """Refuse a parameter that is not ``known``: papermill would warn and run on the default."""
    known = sorted(set(known) - set(_RESERVED))
    for name in names:
        if name in _RESERVED:
            raise ValueError(f"{name} cannot be set here: {_RESERVED[name]}.")
        if name not in known:
            raise ValueError(f"There is no parameter {name!r}. {_choices(name, known)}")


def convert(name: str, text: str, kind: str) -> Value:
    """Read ``text`` as a parameter of type ``kind``. A data file's path is made absolute."""
    if name == "data" and text:
        path = Path(text).expanduser()
        if not path.is_file():
            raise ValueError(f"The data file {text} does not exist.")
        return str(path.resolve())
    try:
        if kind == "bool":
            return {"true": True, "false": False}[text.lower()]
        value = {"int": int, "float": float, "str": str}[kind](text)
    except (KeyError, ValueError):
        value = math.nan
    if isinstance(value, float) and not math.isfinite(value):
        wanted = {"bool": "true or false", "int": "a whole number", "float": "a number"}[kind]
        raise ValueError(f"The parameter {name} must be {wanted}, not {text!r}.")
    if kind == "int" and value < (least := int(name == "repeats")):
        raise ValueError(f"The parameter {name} must be at least {least}, not {text}.")
    return value
