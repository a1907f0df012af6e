"""The torsion paper's conclusions, judged under each reading.

A run is a table with a row for each seed and model, and the columns of `score_models` and
`training_record`.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from gabp.cases.torsion import paper
from gabp.cases.torsion.codes import code_names
from gabp.cases.torsion.paper import NETWORKS, TEST_OVER_TRAINING
from gabp.cases.torsion.readings import CHOICES, READINGS
from gabp.cases.torsion.scoring import combined_error
from gabp.evaluate.estimates import ALIKE, LOWER, Estimate, no_estimate, ratio
from gabp.report.conclusions import Conclusion, Conclusions
from gabp.report.readings import Reading, Settings
from gabp.report.rendering import estimate_text

_RMSE, _COMBINED = paper.table(5)["RMSE"], combined_error(paper.table(5))

KFOLD_HELPS = Conclusion(
    "The k-fold start makes BP more accurate",
    "Abstract; section 5",
    "Test RMSE, k-fold BP / BP",
    round(_RMSE["k-fold BP"] / _RMSE["BP"], 2),
    LOWER,
    "of BP's RMSE",
)
GA_HELPS = Conclusion(
    "The GA makes BP more accurate",
    "Abstract; section 5",
    "Test RMSE, GA-BP / BP",
    round(_RMSE["GA-BP"] / _RMSE["BP"], 2),
    LOWER,
    "of BP's RMSE",
)
KFOLD_BEATS_GA = Conclusion(
    "With few beams, the k-fold start does more than the GA",
    "Section 5",
    "Test RMSE, k-fold BP / GA-BP",
    round(_RMSE["k-fold BP"] / _RMSE["GA-BP"], 2),
    LOWER,
    "of GA-BP's RMSE",
)
BOTH_ARE_BEST = Conclusion(
    "k-fold GA-BP is the best model on the five metrics together",
    "Section 5",
    "Combined error, k-fold GA-BP / its closest rival",
    round(_COMBINED["k-fold GA-BP"] / _COMBINED.drop("k-fold GA-BP").min(), 2),
    LOWER,
    "of its closest rival's error",
)
LIKE_THE_CODES = Conclusion(
    "Plain BP is about as accurate as the design codes",
    "Abstract; section 5",
    "Test RMSE, BP / the mean of ACI 318 and BS 8110",
    round(_RMSE["BP"] / np.sqrt(_RMSE["ACI 318"] * _RMSE["BS 8110"]), 2),
    ALIKE,
    "of the codes' RMSE",
    circular="BP's level of error is set by our own settings, which the paper does not give.",
)

#: The networks that each conclusion compares.
_NETWORKS = {
    KFOLD_HELPS: ["k-fold BP", "BP"],
    GA_HELPS: ["GA-BP", "BP"],
    KFOLD_BEATS_GA: ["k-fold BP", "GA-BP"],
    BOTH_ARE_BEST: NETWORKS,
    LIKE_THE_CODES: ["BP"],
}
#: The choices that can move only some conclusions.
_MOVES_ONLY = {"codes": [BOTH_ARE_BEST, LIKE_THE_CODES], "search_reach": [BOTH_ARE_BEST]}
#: The models that stand in for BP in a control, and why.
_RIVALS = {
    KFOLD_HELPS: {
        "BP, twice the epochs": "The k-fold start's final weights have been trained twice.",
        "BP, k-fold budget": "One run with as many evaluations as the k-fold start.",
        "restarts (k-fold budget)": "Random starts, for as many evaluations as the k-fold start.",
    },
    GA_HELPS: {
        "BP, small weights": "A random start in the GA's own range, which costs nothing.",
        "restarts (GA budget)": "Random starts, for at least as many evaluations as the GA.",
    },
}


def effect(conclusion: Conclusion, run: pd.DataFrame, codes: str) -> Estimate:
    """Estimate a conclusion's effect from one run, with the design codes in the form ``codes``."""
    diverged = run["diverged"].unstack()[NETWORKS].any(axis=1)
    if diverged.any():
        return no_estimate(f"Training diverged, first with seed {diverged.idxmax()}.")
    rmse = run["RMSE"].unstack()
    if conclusion is BOTH_ARE_BEST:
        return _against_closest(combined_error(run).unstack()[NETWORKS + code_names(codes)])
    if conclusion is LIKE_THE_CODES:
        american, british, _ = code_names(codes)  # section 4 names these two
        return ratio(rmse["BP"], np.sqrt(rmse[american] * rmse[british]), TEST_OVER_TRAINING)
    first, second = _NETWORKS[conclusion]
    return ratio(rmse[first], rmse[second], TEST_OVER_TRAINING)


def _against_closest(errors: pd.DataFrame) -> Estimate:
    """Estimate k-fold GA-BP's largest ratio to a rival. Its interval is below 1 only if all are."""
    ours = errors["k-fold GA-BP"]
    ratios = [ratio(ours, errors[name], TEST_OVER_TRAINING) for name in errors if name != ours.name]
    for estimate in ratios:
        if np.isnan(estimate.value):
            return estimate
    ends = [
        (found.value, found.low, found.high, found.wide_low, found.wide_high) for found in ratios
    ]
    value, low, high, wide_low, wide_high = np.max(ends, axis=0).tolist()
    return Estimate(value, low, high, wide_low, wide_high, ratios[0].doubt)


def effect_without_failures(conclusion: Conclusion, run: pd.DataFrame, codes: str) -> Estimate:
    """Estimate the effect on the splits in which every network that it compares has trained."""
    if run["diverged"].any():
        return effect(conclusion, run, codes)
    failed = run["failed"].unstack()[_NETWORKS[conclusion]].any(axis=1)
    if failed.all():
        return no_estimate("A network failed on every split.")
    return effect(conclusion, run.drop(failed.index[failed], level="seed"), codes)


def _bears_on(reading: Reading, conclusion: Conclusion) -> bool:
    return all(conclusion in _MOVES_ONLY.get(name, _NETWORKS) for name in reading.changes)


def conclude(
    settings: Settings, runs: Mapping[str, pd.DataFrame], other_trainers: Mapping[str, pd.DataFrame]
) -> Conclusions:
    """Judge each conclusion.

    ``runs`` has a run under each reading's name, unless that reading left too few beams. The main
    reading's also holds the models of the controls. ``other_trainers`` are controls too.
    """
    conclusions = Conclusions("torsion", settings, CHOICES)
    readings = settings.to_run(READINGS)
    main, codes = runs[readings[0].name], settings.values["codes"]
    rmse = main["RMSE"].unstack()
    for conclusion, networks in _NETWORKS.items():
        for reading in readings:
            if not _bears_on(reading, conclusion):
                continue
            estimate = no_estimate("This reading leaves too few beams.")
            if reading.name in runs:
                estimate = effect(conclusion, runs[reading.name], settings.under(reading)["codes"])
            conclusions.add(conclusion, reading, estimate)

        why = (
            "The main reading, without the splits in which a network failed on its training beams."
        )
        estimate = effect_without_failures(conclusion, main, codes)
        conclusions.control(conclusion, "Without failed runs", why, estimate)
        for rival, why in _RIVALS.get(conclusion, {}).items():
            estimate = ratio(rmse[networks[0]], rmse[rival], TEST_OVER_TRAINING)
            if main["diverged"].unstack()[[networks[0], rival]].any(axis=None):
                estimate = no_estimate("Training diverged.")
            conclusions.control(conclusion, f"Against {rival}", why, estimate)
        for trainer, run in other_trainers.items():
            why = "A trainer that the paper does not describe."
            conclusions.control(conclusion, trainer, why, effect(conclusion, run, codes))
    return conclusions


def failed_runs(settings: Settings, runs: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Count each network's failures under each reading, and give the effects without them."""
    effects = {
        "k-fold BP / BP": KFOLD_HELPS,
        "GA-BP / BP": GA_HELPS,
        "k-fold BP / GA-BP": KFOLD_BEATS_GA,
        "BP / codes": LIKE_THE_CODES,
    }
    rows = {}
    for reading in settings.to_run(READINGS):
        if reading.name not in runs or not _bears_on(reading, KFOLD_HELPS):
            continue
        run, codes = runs[reading.name], settings.values["codes"]
        failed = run["failed"].unstack()[NETWORKS]
        row = {"splits": len(failed), **failed.sum().astype(int)}
        for label, conclusion in effects.items():
            row[label] = estimate_text(effect_without_failures(conclusion, run, codes))
        rows[reading.name] = row
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("reading")
