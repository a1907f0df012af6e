"""What a study found, for the top of its report."""

from typing import Any

import pandas as pd

from gabp.evaluate.metrics import metrics_of
from gabp.learn.logarithms import common_sign
from gabp.report.rendering import estimate_text, format_number
from gabp.wording import first_few
from gabp.yours.study.networks import inside
from gabp.yours.study.ratios import ratio_table, unsafe_words
from gabp.yours.study.results import Results
from gabp.yours.study.verdict import GA, PLAIN, ga_verdict
from gabp.yours.summary import account, errors_text, table_cautions, too_exact

LITTLE_EXPLAINED = 0.2  # of the variance
MUCH_WORSE = 1.25
MOST_OF_THE_ERROR, ROWS_NAMED = 0.5, 5


def network_shape(model: Any) -> str:
    """Return the sizes of a fitted network's layers, such as 7-4-1."""
    network = inside(model)
    shape = getattr(network, "estimator_", network).model_.network
    return f"{shape.inputs}-{shape.hidden}-{shape.outputs}"


def summarise(
    results: Results, name: str, model: Any, unsafe: str, within: pd.Series | None
) -> str:
    """Give the verdict on the GA, the main scores, and whatever might make them misleading.

    ``model`` is the network of that ``name``, fitted on every row. ``within`` has its metrics on
    random folds, if the others are for whole series.
    """
    study, scores = results.study, results.scores
    grouping = "" if study.groups is None else ", whole series at a time"
    lines = [ga_verdict(results), ""]
    lines.append(f"{results.measured.name}, held out in {len(results.trials)} splits{grouping}:")
    best = scores["RMSE"].idxmin()
    for shown in dict.fromkeys([name, GA, PLAIN, "Auto", best]):
        if shown in scores.index and shown not in results.rivals:
            lines.append(f"  {shown} has {errors_text(scores.loc[shown])}.")
    if best != name:
        found = results.ratio(name, best)
        lines.append(f"  {best} has the lowest RMSE.")
        if not found.doubt:
            lines[-1] += f" Split by split, {name}'s is {estimate_text(found)} times that."
    if within is not None:
        lines.append(f"On random folds, as in most papers, {name} has {errors_text(within)}.")
        lines[-1] += " That holds only within a series that it has seen."
    lines += ["", *_ratio_lines(results, name, unsafe), ""]
    lines += [f"The equation is that of {name}, {network_shape(model)}, fitted on every row."]
    lines += account(study)
    if cautions := table_cautions(study) + _cautions(results, name, model):
        lines += ["", *(f"Check: {caution}" for caution in cautions)]
    return "\n".join(lines)


def accuracy_note(results: Results, name: str) -> str:
    """Say how a network did on held-out rows, for a file that travels without the report."""
    held_out = "rows" if results.study.groups is None else "series of tests"
    return f"On held-out {held_out}, {name} had {errors_text(results.scores.loc[name])}."


def _ratio_lines(results: Results, name: str, unsafe: str) -> list[str]:
    table = ratio_table(results, unsafe)
    side = unsafe_words(results.measured, unsafe)
    lines = [f"Measured / predicted. Unsafe means a prediction {side} (see --unsafe):"]
    for shown in [name, *results.rivals]:
        row = table.loc[shown]
        ratios = "no ratio"
        if pd.notna(row["CoV (%)"]):
            ratios = f"mean {row['mean']:.2f}, CoV {row['CoV (%)']:.0f} %"
        line = f"  {shown} has {ratios}, and is unsafe on {row['unsafe (%)']:.0f} % of the rows."
        if shown != name:
            theirs, ours = (results.mean_metrics(one, shown)["RMSE"] for one in (shown, name))
            line += (
                f" On its {row['rows']:.0f} rows its RMSE is {format_number(theirs, '.3g')}, "
                f"and {name}'s {format_number(ours, '.3g')}."
            )
        lines.append(line)
    return lines


def one_bad_series(results: Results, name: str) -> list[str]:
    """Name a small series that makes most of a model's error, as one beyond the others can."""
    if results.study.groups is None:
        return []
    squares = sum((table[name] - results.measured) ** 2 for table in results.repeats)
    series = pd.Series(squares).groupby(results.study.groups, dropna=False)
    worst = max((part for _, part in series), key=pd.Series.sum)
    share = worst.sum() / series.sum().sum()
    if not share > max(MOST_OF_THE_ERROR, 3 * len(worst) / len(results.measured)):
        return []
    rows = first_few(worst.index, ROWS_NAMED)
    return [f"one series (row {rows}) makes {100 * share:.0f} % of {name}'s squared error."]


def _cautions(results: Results, name: str, model: Any) -> list[str]:
    scores, target, cautions = results.scores, results.measured.name, []
    if results.study.groups is not None:
        target = f"a new series' {target}"
    if scores["R2"].drop(results.rivals, errors="ignore").max() < LITTLE_EXPLAINED:
        cautions.append(f"no model predicts {target} much better than its mean does.")
    elif scores.loc[name, "R2"] < LITTLE_EXPLAINED:
        cautions.append(f"{name} predicts {target} little better than its mean does, or worse.")
    cautions += too_exact(results.study, str(target), scores["R2"].max())
    cautions += one_bad_series(results, name)
    wrong_sign = (results.predicted[name] * common_sign(results.measured.to_numpy()) < 0).mean()
    if wrong_sign:
        cautions.append(
            f"{100 * wrong_sign:.2g} % of {name}'s held-out predictions have the wrong sign. "
            "--logs rules that out."
        )
    own = metrics_of(results.measured, model.predict(results.study.X))["RMSE"]
    if own > MUCH_WORSE * scores.loc[name, "RMSE"]:
        cautions.append(
            f"the final network trained badly: its RMSE on its own rows is "
            f"{format_number(own, '.3g')}, well above the held-out one."
        )
    return cautions
