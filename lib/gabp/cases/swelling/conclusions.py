"""The swelling paper's main conclusions, judged under each reading."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from gabp.cases.swelling.paper import ACCEPTABLE_ERROR, TRAINERS
from gabp.cases.swelling.readings import CHOICES
from gabp.evaluate.estimates import ALIKE, Band, Estimate, exactly, no_estimate, ratio, typical
from gabp.report.conclusions import Conclusion, Conclusions
from gabp.report.readings import Reading, Settings

SLOW, FAST = TRAINERS


FASTER = Conclusion(
    "Conjugate gradient needs about 30 times fewer iterations",
    "Abstract; section 4",
    "Iterations of momentum over those of conjugate gradient",
    30,
    Band(low=15),  # half the paper's one run; a greater saving does not count against it
    "times fewer than momentum",
)
AS_ACCURATE = Conclusion(
    "The two trainers are about as accurate",
    "Abstract; section 4",
    "Test RMSE of conjugate gradient over that of momentum",
    0.59,  # Table 4's
    ALIKE,
    "times momentum's test RMSE",
)
GENERALISES = Conclusion(
    "Most errors on the independent test set are acceptable",
    "Abstract; section 4, with section 3.2's 0.5 points",
    "Median test error of the conjugate gradient network (points of swelling)",
    0.37,  # Table 4's
    Band(high=ACCEPTABLE_ERROR),
    "points of median error from the printed weights, where 0.5 is acceptable",
)
FIVE_UNITS = Conclusion(
    "Five hidden units give the least error",
    "Section 4",
    "Hidden units with the least training error",
    5,
    Band(4.5, 5.5),
    "units",
    circular="Our targets come from the paper's five-unit networks.",
    log=False,
)

NOISE, VALIDATION_STOP = "Noise added to the targets", "Stopped by the validation rows"
#: Why each control that trains our networks again is run, or is no reading.
_CONTROLS = {
    NOISE: "Reconstructed targets are smoother than measurements.",
    VALIDATION_STOP: "Section 3.1 rules this out: both of its runs went on to the goal.",
}

_TRAINING_CHOICES = {"momentum", "validation_fraction"}
_SCALING_CHOICES = {"output_range", "test_scaling"}


class Outcome(NamedTuple):
    """What one reading gave.

    ``runs`` has the scores of our networks, by seed and trainer, with NaN where one diverged.
    ``printed`` has the test errors of the paper's networks, or of its Table 4, by trainer.
    """

    reading: Reading
    runs: pd.DataFrame
    printed: pd.DataFrame


def conclude(
    settings: Settings,
    outcomes: Sequence[Outcome],
    best_sizes: pd.Series,
    best_range: pd.DataFrame,
    controls: Mapping[str, pd.DataFrame],
) -> Conclusions:
    """Judge each conclusion under the readings that can move it. The first outcome is the main one.

    ``best_sizes`` has each seed's best hidden size. ``best_range`` has the printed networks' errors
    under the output range that fits the test answers, and ``controls`` the runs of `NOISE` and
    `VALIDATION_STOP`, if any.
    """
    conclusions = Conclusions("swelling", settings, CHOICES)
    _conclude_speed(conclusions, outcomes, controls)
    _conclude_accuracy(conclusions, outcomes, controls)
    _conclude_test_errors(conclusions, settings, outcomes, best_range)
    five_units = FIVE_UNITS
    if settings.values["data"]:
        five_units = replace(FIVE_UNITS, circular="Every size stops at the same error goal.")
    conclusions.add(five_units, outcomes[0].reading, typical(best_sizes))
    return conclusions


def _varying(outcomes: Sequence[Outcome], choices: set[str]) -> list[Outcome]:
    return [outcome for outcome in outcomes if set(outcome.reading.changes) <= choices]


def _ratio(runs: pd.DataFrame, measure: str, first: str, second: str) -> Estimate:
    scores = runs[measure].unstack("trainer")
    if diverged := scores.isna().any(axis=1).sum():
        return no_estimate(f"Training diverged for {diverged} of {len(scores)} seeds.")
    return ratio(scores[first], scores[second])


def _conclude_speed(
    conclusions: Conclusions, outcomes: Sequence[Outcome], controls: Mapping[str, pd.DataFrame]
) -> None:
    for reading, runs, _ in _varying(outcomes, _TRAINING_CHOICES):
        conclusions.add(FASTER, reading, _ratio(runs, "iterations", SLOW, FAST))
    conclusions.control(
        FASTER,
        "Counting passes over the rows",
        "Each iteration of conjugate gradient runs the network several times in its line search.",
        _ratio(outcomes[0].runs, "evaluations", SLOW, FAST),
    )
    for name, runs in controls.items():
        conclusions.control(FASTER, name, _CONTROLS[name], _ratio(runs, "iterations", SLOW, FAST))


def _conclude_accuracy(
    conclusions: Conclusions, outcomes: Sequence[Outcome], controls: Mapping[str, pd.DataFrame]
) -> None:
    for reading, runs, _ in _varying(outcomes, _TRAINING_CHOICES | _SCALING_CHOICES):
        conclusions.add(AS_ACCURATE, reading, _ratio(runs, "test RMSE", FAST, SLOW))
    for name, runs in controls.items():
        estimate = _ratio(runs, "test RMSE", FAST, SLOW)
        conclusions.control(AS_ACCURATE, name, _CONTROLS[name], estimate)
    rmse = outcomes[0].printed["test RMSE"]
    why = "One run of each trainer cannot tell their difference from the luck of the start."
    conclusions.control(
        AS_ACCURATE, "The paper's two networks", why, exactly(rmse[FAST] / rmse[SLOW])
    )


def _conclude_test_errors(
    conclusions: Conclusions,
    settings: Settings,
    outcomes: Sequence[Outcome],
    best_range: pd.DataFrame,
) -> None:
    """Judge the paper's own network, or on supplied rows ours. Reconstructed rows cannot decide."""
    supplied = bool(settings.values["data"])
    conclusion = GENERALISES
    if supplied or settings.values["test_predictions"] == "table_4":
        conclusion = replace(GENERALISES, unit="points of median error, where 0.5 is acceptable")
    for reading, runs, printed in _varying(outcomes, _SCALING_CHOICES | {"test_predictions"}):
        estimate = exactly(printed["median error"][FAST])
        if supplied and settings.under(reading)["test_predictions"] == "networks":
            estimate = _retrained_error(runs)
        conclusions.add(conclusion, reading, estimate)
    if supplied:
        return
    conclusions.control(
        conclusion,
        "The paper's momentum network",
        "The paper's closing section recommends the other.",
        exactly(outcomes[0].printed["median error"][SLOW]),
    )
    conclusions.control(
        conclusion,
        "Output range fitted to answers (a leak)",
        "It shows how much of the error our inferred range could explain.",
        exactly(best_range["median error"][FAST]),
    )
    for reading, runs, _ in _varying(outcomes, {"test_scaling"}):
        leaks = settings.under(reading)["test_scaling"] == "own"
        name = "Our networks, own range (a leak)" if leaks else "Our networks"
        why = "Our training targets are reconstructed, and may be to blame."
        conclusions.control(conclusion, name, why, _retrained_error(runs))


def _retrained_error(runs: pd.DataFrame) -> Estimate:
    return typical(runs["median error"].unstack("trainer")[FAST])
