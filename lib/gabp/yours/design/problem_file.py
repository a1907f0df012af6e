"""Reading a problem file: the variables, the limits, the cost and the search's settings."""

import math
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from gabp.design.problem import Problem
from gabp.files.tables.cells import fold, is_missing, is_quantity, tidy
from gabp.files.tables.text import decode
from gabp.wording import unknown_name
from gabp.yours.design.formula import Formula
from gabp.yours.design.simulators import BuiltIn

MAX_BYTES, MAX_STEPS = 1_000_000, 10_000
#: The columns that gabp adds to a table of runs.
RUN, STATUS, COST = "run", "status", "cost"
# Each setting's default, least and greatest value.
_SEARCH = {"max_runs": (60, 1, 500), "batch": (1, 1, 100), "seed": (0, 0, 2**32 - 1)}
_RANGE = "{ min = 0.4, max = 1.2 }"


@dataclass(frozen=True)
class ProblemFile:
    """What a problem file says. ``arguments`` are those of `Problem` and `search_design`."""

    path: Path
    title: str
    cost_text: str
    constants: dict[str, float]
    arguments: dict[str, Any]
    problem: Problem
    simulator: BuiltIn | None
    max_runs: int
    batch: int
    seed: int


def read_problem(path: str | Path) -> ProblemFile:
    """Read a problem file, and raise ValueError for anything in it that is not understood."""
    path = Path(path)
    if not path.is_file():
        raise ValueError(
            f"There is no problem file {path}. For two to start from: gabp design --examples DIR"
        )
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError("a problem file is at most 1 MB")
        text, _ = decode(path.read_bytes(), None)
        return _interpret(path, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(
            f"{path.name} is not valid TOML: {error}. Numbers take a decimal point, and quotes go "
            "around text and around a name with spaces or Greek letters."
        ) from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {str(error).rstrip('.')}.") from None


def _interpret(path: Path, file: dict[str, Any]) -> ProblemFile:
    texts, tables = ["title", "simulator", "cost"], ["variables", "limits", "constants", "search"]
    _check_keys("at the top", file, texts + tables)
    variables, limits, constants, search = (_table(file, name) for name in tables)
    for name, table in zip(tables, (variables, limits, constants, search), strict=True):
        if stray := [key for key in texts if isinstance(table.get(key), str)]:
            raise ValueError(f"{stray[0]} is under [{name}], but belongs above the first [heading]")
    title, simulator_name, cost_text = (_text(file, name) for name in texts)
    for name, given in ("cost", cost_text), ("[variables]", variables), ("[limits]", limits):
        if not given:
            raise ValueError(f"it has no {name}")
    _check_names(variables, limits, constants)

    constants = {name: _number(f"the constant {name}", value) for name, value in constants.items()}
    declared = _Variables(variables)
    cost = _Cost(cost_text, constants, declared, limits)
    arguments: dict[str, Any] = {
        "bounds": declared.bounds,
        "cost": cost,
        "limits": {name: _limit(name, value) for name, value in limits.items()},
        "integers": declared.integers,
        "choices": declared.choices,
    }
    problem = Problem(**arguments)
    _check_cost_has_values(problem)
    simulator = BuiltIn(simulator_name) if simulator_name not in ("", "none") else None
    if simulator:
        simulator.check(problem)
        if idle := [name for name in constants if name not in cost.used]:
            raise ValueError(
                f"the cost does not use the constant {idle[0]}, and neither does the "
                f"{simulator.name} simulator, which models the paper's site only"
            )
    settings = _settings(search)
    return ProblemFile(path, title, cost_text, constants, arguments, problem, simulator, **settings)


def _check_keys(where: str, table: Collection[str], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise ValueError(f"{where}, {unknown_name('key', key, known)}")


def _table(file: dict[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(table := file.get(name, {}), dict):
        raise ValueError(f"write {name} as a heading, [{name}], with a line for each entry")
    return table


def _text(file: dict[str, Any], name: str) -> str:
    if not isinstance(text := file.get(name, ""), str):
        raise ValueError(f'{name} must be text in quotes: {name} = "..."')
    return text.strip()


def _number(what: str, value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e100:
        raise ValueError(f"{what} must be a finite number, with no quotes or unit; got {value!r}")
    return float(value)


def _check_names(variables: Collection[str], limits: Collection[str], constants: dict) -> None:
    """The variables and outputs head the columns of a table, and must be found there again."""
    for name in *variables, *limits:
        if fold(name) in (RUN, STATUS, COST):
            raise ValueError(f"{name!r} is a column that gabp writes itself; choose another name")
        if name != tidy(name) or is_missing(name) or is_quantity(name) or name[0] in "=+-@'":
            raise ValueError(f"{name!r} cannot head a column; start it with a letter")
    if shared := [name for name in variables if name in limits]:
        raise ValueError(f"{shared[0]} is a variable, so its range goes under [variables] only")
    if shared := [name for name in constants if name in variables or name in limits]:
        raise ValueError(f"{shared[0]} is a constant, and a variable or an output as well")


class _Variables:
    """The [variables] table. ``prices`` has the number that a named choice stands for in a cost."""

    def __init__(self, table: dict[str, Any]) -> None:
        self.names = list(table)
        self.bounds: dict[str, tuple[float, float] | None] = dict.fromkeys(table)
        self.integers: list[str] = []
        self.choices: dict[str, list[Any]] = {}
        self.prices: dict[str, dict[str, float]] = {}
        for name, entry in table.items():
            if type(entry) in (int, float):
                self.bounds[name] = (_number(name, entry),) * 2
            elif not isinstance(entry, dict):
                raise ValueError(
                    f"write the variable {name} as {_RANGE}, as {{ choices = [12, 16] }} or as "
                    "one fixed number"
                )
            else:
                _check_keys(f"in {name}", entry, ["min", "max", "step", "whole", "choices"])
                (self._add_choices if "choices" in entry else self._add_range)(name, entry)

    def _add_range(self, name: str, entry: dict[str, Any]) -> None:
        if "min" not in entry or "max" not in entry:
            raise ValueError(f"the variable {name} needs both ends, as in {_RANGE}")
        low, high = self.bounds[name] = _ends(name, entry)
        if not isinstance(entry.get("whole", False), bool):
            raise ValueError(f"whole, in {name}, must be true or false")
        if entry.get("whole"):
            self.integers.append(name)
        if "step" in entry:
            step = _number(f"the step of {name}", entry["step"])
            if not (0 < step <= high - low <= step * MAX_STEPS):
                raise ValueError(f"the step of {name} must give 1 to {MAX_STEPS:,} steps")
            first, last, size = (Decimal(repr(number)) for number in (low, high, step))
            count = int((last - first) / size)
            self.choices[name] = [float(first + k * size) for k in range(count + 1)]

    def _add_choices(self, name: str, entry: dict[str, Any]) -> None:
        choices = entry["choices"]
        if len(entry) > 1:
            raise ValueError(f"{name} has choices, so it takes no min, max, step or whole")
        if not isinstance(choices, list | dict) or not choices:
            raise ValueError(f"the choices of {name} must be a list, such as [12, 16, 20]")
        if isinstance(choices, dict):
            self.prices[name] = {k: _number(f"{k}, in {name},", v) for k, v in choices.items()}
        for choice in choices:
            if not isinstance(choice, str):
                _number(f"each choice of {name}", choice)
            elif choice != tidy(choice) or is_missing(choice):
                raise ValueError(f"the choice {choice!r} of {name} would be lost in a table")
        self.choices[name] = list(choices)


def _ends(name: str, entry: dict[str, Any]) -> tuple[Any, Any]:
    low, high = (
        _number(f"the {end} of {name}", entry[end]) if end in entry else None
        for end in ("min", "max")
    )
    if low is not None and high is not None and low > high:
        raise ValueError(f"the min of {name}, {low:g}, is above its max, {high:g}")
    return low, high


def _limit(name: str, entry: Any) -> tuple[float | None, float | None]:
    if not isinstance(entry, dict) or not entry:
        raise ValueError(f"write the limit on {name} as {{ min = 1.5 }}, {{ max = 25 }} or both")
    _check_keys(f"in {name}", entry, ["min", "max"])
    return _ends(name, entry)


class _Cost:
    """The cost of a design. ``used`` has the variables and constants that it depends on."""

    def __init__(
        self, text: str, constants: dict[str, float], variables: _Variables, outputs: dict
    ) -> None:
        try:
            self._formula = Formula(text, [*variables.names, *constants])
        except ValueError as error:
            if any(f"constant {name!r}" in str(error) for name in outputs):
                raise ValueError(
                    "the cost may use variables and constants, but no output"
                ) from None
            raise ValueError(f"in the cost, {error}") from None
        self._constants, self._prices = constants, variables.prices
        self.used = self._formula.used
        if not self.used & set(variables.names):
            raise ValueError("the cost uses no variable, so no design is cheaper than another")
        for name in self.used - set(self._prices):
            if isinstance(label := variables.choices.get(name, [0])[0], str):
                raise ValueError(
                    f"the cost uses {name}, whose choices are text. Give each a number to stand "
                    f'for, as in choices = {{ "{label}" = 1.0, ... }}'
                )

    def __call__(self, design: dict[str, Any]) -> float:
        priced = {name: prices[design[name]] for name, prices in self._prices.items()}
        return self._formula(self._constants | design | priced)


def _check_cost_has_values(problem: Problem) -> None:
    """Try some designs, so that a cost with no value is found before an hour's run is spent."""
    shares = np.random.default_rng(0).random((50, len(problem.variables)))
    for row in shares:
        numbers = [
            each.around(each.low + share * (each.high - each.low))[0]
            if each.low < each.high
            else each.low
            for each, share in zip(problem.variables, row, strict=True)
        ]
        if math.isfinite(problem.price(numbers)):
            return
    raise ValueError(
        "the cost is not a finite number within the bounds; look for a division by zero, the root "
        "of a negative number, or a huge power"
    )


def _settings(search: dict[str, Any]) -> dict[str, int]:
    _check_keys("under [search]", search, _SEARCH)
    settings = {}
    for name, (default, least, most) in _SEARCH.items():
        value = settings[name] = search.get(name, default)
        if type(value) is not int or not least <= value <= most:
            raise ValueError(f"{name} must be a whole number from {least} to {most:,}")
    return settings
