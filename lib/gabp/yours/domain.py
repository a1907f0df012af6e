"""Where a model may be used: the values, and the pairs of values, that its rows cover."""

import pandas as pd

from gabp.yours.companions import MOST_PAIRS, close_pairs
from gabp.yours.effects import categories


def domain_of_use(X: pd.DataFrame) -> pd.DataFrame:
    """Return each input's range or categories, and the ratios of inputs that rise together."""
    columns = dict(X.items())
    for (a, b), correlation in list(close_pairs(X).items())[:MOST_PAIRS]:
        if correlation > 0 and min(X[a].min(), X[b].min()) > 0:
            columns.setdefault(f"{b} ÷ {a}", X[b] / X[a])
    rows = {}
    for name, values in columns.items():
        row: dict[str, object] = {}
        if pd.api.types.is_numeric_dtype(values):
            ends = values.quantile([0, 0.05, 0.95, 1])
            row |= zip(["least", "5 %", "95 %", "greatest"], ends, strict=True)
        else:
            row["categories"] = ", ".join(map(str, categories(values)))
        rows[name] = row
    return pd.DataFrame(rows.values(), pd.Index(rows, name="input"))
