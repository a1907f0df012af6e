"""The embankment paper's main conclusions, and the effect that tests each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gabp.cases.embankment import arithmetic, paper
from gabp.cases.embankment.calibration import errors_percent
from gabp.cases.embankment.checks import governing
from gabp.cases.embankment.paper import OUTPUTS, RIVALS
from gabp.cases.embankment.readings import (
    CHOICES,
    NETWORK_CHOICES,
    model_readings,
    price_readings,
)
from gabp.cases.embankment.scoring import total_ranks
from gabp.evaluate.estimates import LOWER, UNCLEAR, Band, Estimate, exactly, no_estimate, ratio
from gabp.report.conclusions import Conclusion, Conclusions
from gabp.report.readings import Reading, Settings

DISPLACEMENTS = ["lateral_mm", "vertical_mm"]
#: A cost within this many per cent of the least possible counts as the lowest.
COST_MARGIN = 1.0
OTHER_RIVALS = [name for name in RIVALS if name != "GBM"]
SIMULATED = Reading(
    "Table 7's design in our simulator",
    "Table 7 prints the whole design. The interval is the simulator's largest error.",
)
#: The controls of the comparison of models, each with the reason why it is no reading.
UNREPEATED, SPACE_FILLING = (
    "Without test rows that repeat another",
    "Space-filling rows, fresh designs",
)
CONTROLS = {
    UNREPEATED: "The paper counts its 68 samples as separate runs.",
    SPACE_FILLING: "Section 4.1 has only orthogonal and one-factor tests.",
}


def limits_used(outputs: pd.Series) -> pd.Series:
    """Return the share of each of Eq. 5's limits that a design uses. Above 1 misses it."""
    used = outputs[OUTPUTS] / governing(paper.limits())
    used["safety_factor"] = 1 / used["safety_factor"]
    return used


def over_comparison(outputs: pd.Series, names: Sequence[str]) -> pd.Series:
    """Return some of a design's outputs over those printed for the comparison scheme."""
    return (outputs[OUTPUTS] / paper.schemes().loc["comparison", OUTPUTS])[list(names)]


_RANKS = total_ranks(paper.printed_metrics())
_OPTIMUM = paper.schemes().loc["optimum"]

MOST_ACCURATE = Conclusion(
    "GA-BP predicts more accurately than five other models",
    "Abstract; conclusion 1",
    "GA-BP's rank score over the best rival's",
    round(_RANKS["GA-BP"] / _RANKS[RIVALS].min(), 2),
    LOWER,
    "of the best rival's rank score",
)
BEST_RIVAL = Conclusion(
    "Gradient boosting is the best of those five",
    "Section 5; outlook 3",
    "Gradient boosting's rank score over the best of the other four",
    round(_RANKS["GBM"] / _RANKS[OTHER_RIVALS].min(), 2),
    LOWER,
    "of the best other rival's rank score",
)
LOWEST_COST = Conclusion(
    "The optimised design has the lowest cost",
    "Conclusion 2",
    "Cost above the least that Table 3's ranges allow (%)",
    round(100 * (_OPTIMUM["cost"] / paper.schemes().loc["comparison", "cost"] - 1), 2),
    Band(high=COST_MARGIN),
    f"% above the least possible; within {COST_MARGIN:g} % counts",
    log=False,
)
MOVES_LESS = Conclusion(
    "The optimised design moves less than the comparison scheme",
    "Conclusion 2",
    "Displacement over the comparison scheme's: the larger of the lateral and vertical ratios",
    round(over_comparison(_OPTIMUM, DISPLACEMENTS).max(), 2),
    LOWER,
    "of its displacement, in our simulator of the paper's site",
)
MEETS_LIMITS = Conclusion(
    "The optimised design meets the five limits",
    "Abstract; Eq. 5",
    "Share of the tightest limit used",
    round(limits_used(_OPTIMUM).max(), 3),
    LOWER,
    "of the tightest limit, in our simulator of the paper's site",
)


def against_best(
    ranks: pd.DataFrame, model: str, others: Sequence[str], test_over_training: float
) -> Estimate:
    """Compare a model with the one of ``others`` that does best over all the seeds.

    The best of each split would be a stronger rival than any one model is.
    """
    best = np.log(ranks[list(others)]).mean().idxmin()
    return ratio(ranks[model], ranks[best], test_over_training)


def largest_share(shares: pd.Series) -> Estimate:
    """Return the largest of some simulated ratios, give or take each output's largest error."""
    error = errors_percent().abs().max()[shares.index] / 100
    found = Estimate(shares.max(), (shares * (1 - error)).max(), (shares * (1 + error)).max())
    if found.result(LOWER) == UNCLEAR:
        return replace(found, doubt="That is within the simulator's error.")
    return found


def excess_cost(strip_price: float, fill_price: float) -> Estimate:
    """Return how far the paper's optimum is above the least possible cost, in %."""
    least = arithmetic.least_cost(strip_price, fill_price)
    if not least:
        return no_estimate("Every design is free.")
    return exactly(100 * (paper.cost(_OPTIMUM, strip_price, fill_price) / least - 1))


def conclude(
    settings: Settings,
    ranks: Mapping[str, pd.DataFrame],
    simulated_optimum: pd.Series,
    test_over_training: float,
) -> Conclusions:
    """Judge the five conclusions.

    Parameters
    ----------
    ranks
        The total rank scores, a row for each seed, by the name of each of `model_readings` and of
        any of `CONTROLS`.
    simulated_optimum
        Our simulator's outputs for the paper's optimum.
    """
    conclusions = Conclusions("embankment", settings, CHOICES)
    readings = model_readings(settings)
    of_rivals = [reading for reading in readings if not NETWORK_CHOICES & set(reading.changes)]
    for conclusion, model, others, relevant in (
        (MOST_ACCURATE, "GA-BP", RIVALS, readings),
        (BEST_RIVAL, "GBM", OTHER_RIVALS, of_rivals),
    ):
        effects = {
            name: against_best(table, model, others, test_over_training)
            for name, table in ranks.items()
        }
        for reading in relevant:
            conclusions.add(conclusion, reading, effects[reading.name])
        for name, why in CONTROLS.items():
            if name in effects:
                conclusions.control(conclusion, name, why, effects[name])

    for reading in price_readings(settings):
        prices = settings.under(reading)
        effect = excess_cost(prices["strip_price"], prices["fill_price"])
        conclusions.add(LOWEST_COST, reading, effect)
    movement = over_comparison(simulated_optimum, DISPLACEMENTS)
    conclusions.add(MOVES_LESS, SIMULATED, largest_share(movement))
    conclusions.add(MEETS_LIMITS, SIMULATED, largest_share(limits_used(simulated_optimum)))
    return conclusions
