"""The tables of a design's report."""

import numpy as np
import pandas as pd

from gabp.design.problem import BestRun, Problem
from gabp.design.variables import Variable
from gabp.files.tables.cells import to_text

MARGIN, SHARE = "margin", "margin (%)"


def _allowed(variable: Variable) -> str:
    low, high, count = to_text(variable.low), to_text(variable.high), len(variable.levels)
    if variable.labels or 1 < count <= 8:
        return ", ".join(map(to_text, variable.labels or variable.levels))
    if low == high:
        return f"fixed at {low}"
    if count:
        return f"{count} values from {low} to {high}"
    return f"whole numbers from {low} to {high}" if variable.whole else f"{low} to {high}"


def limit_text(low: float, high: float) -> str:
    """Put a limit in words.

    >>> limit_text(1.5, np.inf), limit_text(-72.0, 0.0)
    ('at least 1.5', '-72 to 0')
    """
    least, most = to_text(float(low)), to_text(float(high))
    if np.isinf(high):
        return f"at least {least}"
    return f"at most {most}" if np.isinf(low) else f"{least} to {most}"


def problem_table(problem: Problem) -> pd.DataFrame:
    """Return what is allowed of each variable and of each result."""
    rows = [(each.name, "variable", _allowed(each)) for each in problem.variables]
    limits = zip(problem.outputs, problem.low, problem.high, strict=True)
    rows += [(name, "result", limit_text(low, high)) for name, low, high in limits]
    return pd.DataFrame(rows, columns=["name", "kind", "allowed"]).set_index("name")


def design_table(problem: Problem, best: BestRun) -> pd.DataFrame:
    """Return each variable's value with all its digits, and whether it sits on a bound."""
    rows = {}
    for variable in problem.variables:
        value, bound = best.design[variable.name], ""
        if not variable.labels and variable.low < variable.high:
            bound = {variable.low: "lower", variable.high: "upper"}.get(value, "")
        shown = value if isinstance(value, str) else to_text(float(value))
        rows[variable.name] = {"value": shown, "allowed": _allowed(variable), "on a bound": bound}
    return pd.DataFrame(rows).T.rename_axis("variable")


def margin_table(problem: Problem, best: BestRun) -> pd.DataFrame:
    """Return each output beside its limit. A share is of the nearer limit that is not zero."""
    rows = {}
    for name, low, high in zip(problem.outputs, problem.low, problem.high, strict=True):
        result = float(best.outputs[name])
        sides = [(result - low, low), (high - result, high)]
        # In "-240 to 0", zero only gives the sign. It counts when it is alone, or is missed.
        telling = [side for side in sides if side[0] < 0 or 0 < abs(side[1]) < np.inf]
        margin, limit = min(telling or sides)
        rows[name] = {
            "result": result,
            "limit": limit_text(low, high),
            MARGIN: margin,
            SHARE: 100 * margin / abs(limit) if 0 < abs(limit) < np.inf else np.nan,
            "met": "yes" if margin >= 0 else "no",
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("output")


def savings_table(estimates: pd.DataFrame, best: BestRun) -> pd.DataFrame:
    """Lay out the result of `limit_costs`, with each saving also as a share of the cost."""
    saving = estimates["estimated_saving"].round(6 - int(np.log10(abs(best.cost) or 1)))
    words = estimates["side"].map({"low": "at least ", "high": "at most "})
    table = {
        "output": estimates["output"],
        "limit": words + estimates["limit"].map(lambda limit: to_text(float(limit))),
        "eased to": estimates["relaxed_to"],
        "saving": saving,
        "saving (%)": 100 * saving / (abs(best.cost) or np.nan),
    }
    return pd.DataFrame(table).set_index("output")
