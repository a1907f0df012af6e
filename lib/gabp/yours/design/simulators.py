"""The built-in simulators, as a design problem uses them."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import pandas as pd

from gabp.cases import cases_with
from gabp.design.problem import Problem
from gabp.wording import unknown_name


class BuiltIn:
    """One paper's simulator."""

    def __init__(self, name: str) -> None:
        if name not in cases_with("simulation"):
            choices = unknown_name("built-in simulator", name, cases_with("simulation"))
            raise ValueError(f"{choices}. For a program of your own, leave simulator out")
        self.name = name
        self._module = import_module(f"gabp.cases.{name}.simulation")
        self.outputs: list[str] = self._module.OUTPUTS

    def check(self, problem: Problem) -> None:
        """Refuse a problem that asks for anything which the simulator does not model."""
        accepted, outputs = self._module.LIMITS, self.outputs
        for variable in problem.variables:
            if variable.name not in accepted:
                raise ValueError(
                    f"the {self.name} simulator models the paper's site only, and "
                    f"{unknown_name('input', variable.name, accepted)}"
                )
            low, high = accepted[variable.name]
            if variable.labels or variable.low < low or variable.high > high:
                raise ValueError(
                    f"the {self.name} simulator takes {variable.name} from {low:g} to {high:g} only"
                )
        if missing := [name for name in accepted if name not in problem.names]:
            raise ValueError(
                f"the {self.name} simulator also needs {', '.join(missing)} under [variables]. "
                "A single number fixes a variable"
            )
        for name, low, high in zip(problem.outputs, problem.low, problem.high, strict=True):
            if name not in outputs:
                raise ValueError(f"under [limits], {unknown_name('output', name, outputs)}")
            if name in self._module.NEGATIVE and (low > 0 or (high > 0 and low == -float("inf"))):
                size = low if low > 0 else high
                raise ValueError(
                    f"{name} is negative in this simulator, so a positive limit does not bound "
                    f"its size. Write {name} = {{ min = {-size:g} }}"
                )

    def __call__(self, design: Mapping[str, Any]) -> dict[str, float]:
        """Return a design's outputs, or raise RuntimeError if the run fails."""
        try:
            run = self._module.simulate(pd.DataFrame([design]))
        except ValueError as error:
            raise RuntimeError(str(error).removeprefix("row 1: ")) from error
        return {name: float(run[name].iloc[0]) for name in self.outputs}
