"""Whether the GA helped, in words that claim no more than the intervals do."""

from collections.abc import Mapping

from gabp.evaluate.comparison import MIN_SEEDS
from gabp.evaluate.estimates import CONTRADICTS, LOWER, SUPPORTS, Estimate
from gabp.report.rendering import estimate_text
from gabp.wording import listed
from gabp.yours.study.results import Results

GA, PLAIN = "GA-BP", "BP"
#: The starts that need no GA. It is credited only if it beats plain BP and all of these.
CONTROLS = ("small weights", "restarts", "random search")


def ga_verdict(results: Results) -> str:
    controls = {name: results.ratio(GA, name) for name in CONTROLS if name in results.networks}
    splits = len(results.paired_errors(GA, PLAIN))
    return verdict_on(results.ratio(GA, PLAIN), controls, splits)


def verdict_on(plain: Estimate, controls: Mapping[str, Estimate], splits: int) -> str:
    """Word the ratios of GA-BP's error to plain BP's and to each control's."""
    if splits < MIN_SEEDS:
        return (
            f"Whether the GA helped cannot be told: that takes {MIN_SEEDS} different splits, and "
            f"this run has {splits}. It needs more repeats, or a table with more series."
        )
    if plain.doubt:
        return "Whether the GA helped cannot be told: an error of zero leaves no ratio."
    beaten = [name for name, found in controls.items() if found.result(LOWER) == SUPPORTS]
    better = [name for name, found in controls.items() if found.result(LOWER) == CONTRADICTS]
    level = [name for name in controls if name not in beaten + better]
    if plain.result(LOWER) == CONTRADICTS:
        opening = "The GA did harm."
    elif plain.result(LOWER) != SUPPORTS:
        opening = "The GA did not clearly help."
    elif controls and len(beaten) == len(controls):
        opening = "The GA helped."
    else:
        opening = "GA-BP beat plain BP, but it is not shown that the gain needs a GA."
    clauses = [
        f"{words} {listed(names, last)}"
        for words, names, last in [
            ("clearly better than", beaten, "and"),
            ("clearly worse than", better, "and"),
            ("not clearly different from", level, "or"),
        ]
        if names
    ]
    sentences = [
        opening,
        f"GA-BP's test RMSE is {estimate_text(plain)} of plain BP's, with a 95 % interval that "
        "allows for the overlap of the splits.",
    ]
    if clauses:
        sentences.append(f"It is {', and '.join(clauses)}.")
    return " ".join(sentences)
