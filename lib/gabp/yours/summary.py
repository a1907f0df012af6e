"""What a fit found, in a few lines."""

import pandas as pd

from gabp.evaluate.metrics import metrics_of
from gabp.report.rendering import format_number
from gabp.yours.checking import HeldOut
from gabp.yours.selection import LEFT_OUT, Study

FEW_ROWS = 50
CLOSE_CORRELATION = 0.95
ALMOST_EXACT = 0.9999  # R²
LITTLE_BETTER = 0.9  # of the error of a constant guess


def summarise(held: HeldOut, scores: pd.DataFrame, coverage: pd.DataFrame) -> str:
    """Say what was used and left out, how well Auto did, and what might make that misleading."""
    study = held.study
    lines = account(study)
    grouping = "" if study.groups is None else ", whole groups at a time, as for a new series"
    lines += ["", f"Held out in {len(held.autos)} folds{grouping}:"]
    for target in study.y:
        table = scores.loc[target]
        rmse = table["RMSE"].map(lambda e: format_number(e, ".3g"))
        rival = table["RMSE"].drop("Auto").idxmin()
        covered = coverage.loc[(target, "90 %"), "covered (%)"]
        lines.append(f"  {target}: Auto has {errors_text(table.loc['Auto'])}.")
        if held.within is not None:
            sibling = held.within.scores().loc[(target, "Auto")]
            lines.append(f"    Within a series that it has seen, it has {errors_text(sibling)}.")
        lines += [
            f"    GA-BP has RMSE {rmse['GA-BP']}. "
            f"The best other model is {rival}, with {rmse[rival]}.",
            *(_rival(held, target, name) for name in study.rivals[target]),
            f"    Auto's 90 % intervals cover {covered:.0f} % of the rows.",
        ]
    cautions = _cautions(held, scores.xs("Auto", level="model")["R2"])
    if cautions:
        lines += ["", *(f"Check: {caution}" for caution in cautions)]
    return "\n".join(lines)


def account(study: Study) -> list[str]:
    """Say which rows and columns were used, and why any column was not."""
    lines = [f"Used {len(study.y):,} rows and these inputs: {', '.join(study.X)}", *study.notes]
    left = study.columns.query(f"role == '{LEFT_OUT}' and detail != 'as asked'")["detail"]
    lines += [f"Left out {name}: {reason}." for name, reason in left.items()]
    if len(left.index.difference([name for rivals in study.rivals.values() for name in rivals])):
        lines.append("To use such a column all the same, name it with --keep.")
    return lines


def errors_text(metrics: pd.Series) -> str:
    relative = "" if pd.isna(metrics["MARE"]) else f", mean error {100 * metrics['MARE']:.1f} %"
    return f"RMSE {format_number(metrics['RMSE'], '.3g')}, R2 {metrics['R2']:z.3f}{relative}"


def _rival(held: HeldOut, target: str, name: str) -> str:
    """Score a column of predictions, beside Auto on the same rows if it lacks some."""
    predicted = held.study.rivals[target][name].dropna()
    actual = held.study.y.loc[predicted.index, target]
    line = f"    Your column {name} has {errors_text(pd.Series(metrics_of(actual, predicted)))}"
    if len(actual) == len(held.study.y):
        return f"{line}."
    auto = metrics_of(actual, held.predicted["Auto"].loc[actual.index, target])["RMSE"]
    return f"{line} on its {len(actual)} rows, where Auto has RMSE {format_number(auto, '.3g')}."


def table_cautions(study: Study) -> list[str]:
    """What might make any model's scores on this table misleading."""
    cautions = list(study.cautions)
    ranks = study.X.select_dtypes("number").rank()
    for target, actual in study.y.items():
        close = ranks.columns[ranks.corrwith(actual.rank()).abs() > CLOSE_CORRELATION]
        cautions += [
            f"{name} follows {target} closely. If it is a result too, leave it out with --ignore."
            for name in close
        ]
    if len(study.y) < FEW_ROWS:
        cautions.append(f"with fewer than {FEW_ROWS} rows, these scores are rough.")
    return cautions


def too_exact(study: Study, target: str, r2: float) -> list[str]:
    """Ask after a leak if the fit is nearly perfect, unless the screening has asked already."""
    if r2 > ALMOST_EXACT and not study.cautions:
        return [f"{target} is predicted almost exactly. Was an input computed from it?"]
    return []


def _cautions(held: HeldOut, r2: pd.Series) -> list[str]:
    study = held.study
    cautions = table_cautions(study)
    for target in study.y:
        cautions += too_exact(study, target, r2[target])
        # One wild prediction spoils the RMSE of a good model, but not its MAE.
        squared, absolute = held.against_guessing(target)
        if min(squared, absolute) > LITTLE_BETTER:
            where = "" if study.groups is None else "for a new series, "
            cautions.append(
                f"{where}these inputs predict {target} little better than its mean does."
            )
        elif squared > 1:
            cautions.append(
                f"a few large errors spoil the RMSE of {target}. The report lists them."
            )
    return cautions
