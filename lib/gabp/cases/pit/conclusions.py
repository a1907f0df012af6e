"""The pit paper's five main conclusions, judged under each reading of its text."""

import math
from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from gabp.cases.pit import paper
from gabp.cases.pit.data import simulated
from gabp.cases.pit.paper import INPUTS
from gabp.cases.pit.readings import CHOICES, CONTROLS, network_runs, wall_runs
from gabp.cases.pit.scoring import ga_over_bp
from gabp.evaluate.estimates import LOWER, Band, Estimate, exactly, no_estimate
from gabp.report.conclusions import Conclusion, Conclusions
from gabp.report.readings import Reading, Settings

_MODULUS = "soil_modulus_MPa"
_GRADES = paper.findings()["grey_grade"]
_TEST_RMSE = paper.table(6).query("set == 'test'").set_index("model")["RMSE_mm"]


def _lead(grades: pd.Series) -> float:
    """Return the grade of the fill's modulus over the highest of the others."""
    return float(grades.get(_MODULUS, math.nan) / grades.drop(_MODULUS, errors="ignore").max())


SETTLES_LESS = Conclusion(
    "Solidified soil settles much less than the site's sand",
    "Abstract; conclusion 1",
    "Settlement of sand / settlement of solidified soil",
    paper.SETTLEMENT_RATIO,
    Band(low=2.0),
    "times less (only our default wall is calibrated to 11)",
)
MODULUS_LEADS = Conclusion(
    "By grey grade, the fill's modulus affects settlement most",
    "Abstract; conclusion 2",
    "Grade of the fill's modulus / next highest grade",
    round(_lead(_GRADES), 2),
    Band(low=1.0),
    "times the next grade",
)
GRADES_ABOVE_HALF = Conclusion(
    "All six factors have a grey grade above 0.5",
    "Abstract; conclusion 2",
    "Lowest of the six grades",
    round(_GRADES.min(), 2),
    Band(low=0.5),
    log=False,
)
MORE_ACCURATE = Conclusion(
    "GA-BP predicts settlement more accurately than BP",
    "Conclusion 4",
    "GA-BP's test RMSE / BP's",
    round(_TEST_RMSE["GA-BP"] / _TEST_RMSE["BP"], 2),
    LOWER,
    "of BP's test RMSE",
)
FEWER_ITERATIONS = Conclusion(
    "GA-BP trains more efficiently than BP, in fewer iterations",
    "Conclusion 4; section 4",
    "GA-BP's iterations / BP's",
    round(paper.ITERATIONS["GA-BP"] / paper.ITERATIONS["BP"], 2),
    LOWER,
    "of BP's iterations",
)


def conclude(
    settings: Settings,
    ratios: Mapping[str, float],
    grades: pd.DataFrame,
    no_effect_grade: float,
    trials: Mapping[str, pd.DataFrame],
) -> Conclusions:
    """Return the verdict on each conclusion.

    Parameters
    ----------
    settings
    ratios
        The sand's settlement over the solidified soil's, by the name of each of `wall_runs`.
    grades
        A row for each factor that varies, with its grade when settlement is ``negative`` and
        ``positive`` downwards.
    no_effect_grade
        The grade of a factor that the simulator never sees.
    trials
        By the name of each of `network_runs`, a row for each seed and a column for each
        measure of `scoring.outcome` and each network.
    """
    conclusions = Conclusions("pit", settings, CHOICES)
    _judge_fills(conclusions, settings, ratios)
    runs = network_runs(settings)
    _judge_grades(conclusions, runs[0], grades, no_effect_grade)
    for conclusion, measure in (MORE_ACCURATE, "RMSE_mm"), (FEWER_ITERATIONS, "iterations"):
        for run in runs:
            _record(conclusions, conclusion, run, ga_over_bp(trials[run.name], measure))
    conclusions.control(
        FEWER_ITERATIONS,
        "Evaluations, with the GA's own",
        "The paper counts only the iterations after the GA. An evaluation costs less than one.",
        ga_over_bp(trials[runs[0].name], "evaluations"),
    )
    return conclusions


def _record(
    conclusions: Conclusions, conclusion: Conclusion, run: Reading, estimate: Estimate
) -> None:
    if run in CONTROLS:
        conclusions.control(conclusion, run.name, run.grounds, estimate)
    else:
        conclusions.add(conclusion, run, estimate)


def _found(value: float, why_not: str) -> Estimate:
    return exactly(value) if math.isfinite(value) else no_estimate(why_not)


def _judge_fills(conclusions: Conclusions, settings: Settings, ratios: Mapping[str, float]) -> None:
    runs, conclusion = wall_runs(settings), SETTLES_LESS
    if len(runs) == 1 and not settings.changed.keys() & {"wall_support", "wall_m", "lifts"}:
        conclusion = replace(conclusion, circular="No other wall was run.")
    for run in runs:
        estimate = _found(ratios[run.name], "The simulator found no equilibrium.")
        _record(conclusions, conclusion, run, estimate)
    controls = {
        "alternatives": (
            "Least of the calibrated alternatives",
            "Some move the wall towards the fill, against section 2.3.",
        ),
        "slabs": (
            "Least of the slab variants",
            "They are our own search for a closer model, made after seeing results.",
        ),
    }
    for table, (name, why) in controls.items():
        conclusions.control(conclusion, name, why, exactly(simulated(table)["ratio"].min()))


def _judge_grades(
    conclusions: Conclusions, main: Reading, grades: pd.DataFrame, no_effect_grade: float
) -> None:
    unit = f"at the lowest, but a factor with no effect scores {no_effect_grade:.2f}"
    above_half = replace(GRADES_ABOVE_HALF, unit=unit)
    constant = "Some factors do not vary in these rows."
    effects = {
        MODULUS_LEADS: grades.apply(_lead),
        above_half: grades.reindex(INPUTS).min(skipna=False),
    }
    for conclusion, by_sign in effects.items():
        conclusions.add(conclusion, main, _found(by_sign["negative"], constant))
        conclusions.control(
            conclusion,
            "Settlement positive downwards",
            "The printed grades rule it out: what lowers the response cannot score 0.84.",
            _found(by_sign["positive"], constant),
        )
    conclusions.control(
        above_half,
        "A factor with no effect",
        "If it passes too, a grade above 0.5 does not show a relation.",
        exactly(no_effect_grade),
    )
