"""The shipped notebooks, and the parameters that each accepts."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from gabp.batch.kinds import Kind
from gabp.batch.limits import check_derived_seeds, check_limit
from gabp.batch.parameters import default_parameters, parameter_kinds
from gabp.batch.values import describe, read_item, read_value, split_items
from gabp.files.shipped import NOTEBOOKS
from gabp.wording import suggestions

Value = bool | int | float | str | list[Any] | tuple[Any, ...] | dict[Any, Any] | None
#: The parameters that name a file.
FILE_PARAMETERS = ("data", "problem_file")
# Parameters that the runner sets, or that make sense only to a reader, and why.
_RESERVED = {"output_dir": "use --out instead", "interactive": "sliders need JupyterLab"}


def notebook_paths() -> dict[str, Path]:
    """Return each notebook by its case: ``04_torsion.ipynb`` is "torsion"."""
    return {path.stem[3:]: path for path in sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))}


def find_case(name: str) -> str:
    """Return the case called ``name``, which may also be its notebook's name."""
    paths = notebook_paths()
    for case, path in paths.items():
        if name in (case, path.stem, path.name):
            return case
    raise ValueError(f"There is no case {name!r}. {suggestions(name, paths)}.")


def declared_types(case: str) -> dict[str, Kind]:
    """Return the type of each of the case's parameters."""
    return parameter_kinds(notebook_paths()[case])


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
    """Refuse a parameter that is not ``known``: the notebook would run on its default."""
    known = sorted(set(known) - set(_RESERVED))
    for name in names:
        if name in _RESERVED:
            raise ValueError(f"{name} cannot be set here: {_RESERVED[name]}.")
        if not known:
            raise ValueError(
                f'There is no parameter {name!r}: no cell tagged "parameters" sets any.'
            )
        if name not in known:
            raise ValueError(f"There is no parameter {name!r}. {suggestions(name, known)}.")


def data_file(text: str) -> str:
    """Return a data file's absolute path, since a notebook runs in a folder of its own."""
    path = Path(text).expanduser()
    if not path.is_file():
        raise ValueError(f"The data file {text} does not exist.")
    return str(path.resolve())


def convert(
    name: str, text: str, kind: Kind, read: Callable[[str, Kind], Value] = read_value
) -> Value:
    """Read ``text`` as a parameter of type ``kind``, within its limits, or as a file's path."""
    try:
        value = read(text, kind)
    except ValueError:
        raise ValueError(f"The parameter {name} must be {describe(kind)}, not {text!r}.") from None
    check_limit(name, value)
    return data_file(str(value)) if name in FILE_PARAMETERS and value else value


def convert_each(name: str, text: str, kind: Kind) -> list[Value]:
    """Read the values of a sweep, ``V1,V2,...``, and keep each once."""
    values = [convert(name, item, kind, read_item) for item in split_items(text)]
    return list({repr(value): value for value in values}.values())


def check_runs(case: str, runs: Iterable[Mapping[str, Value]]) -> None:
    """Refuse values that are allowed apart but not together, counting the case's defaults."""
    defaults = default_parameters(notebook_paths()[case])
    for parameters in runs:
        check_derived_seeds({**defaults, **parameters})
