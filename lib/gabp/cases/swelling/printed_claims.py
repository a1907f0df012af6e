"""The swelling paper's claims that its own numbers settle."""

import pandas as pd

from gabp.cases.swelling import arithmetic, networks, paper
from gabp.cases.swelling.paper import ACCEPTABLE_ERROR, TARGET, TRAINERS, grid
from gabp.evaluate.estimates import ALIKE
from gabp.evaluate.variance import variance_shares
from gabp.report.claims import Claims
from gabp.report.exhibits import numbered_stem


def judge_printed(claims: Claims) -> None:
    """Add the claims that need no training."""
    claims.shown_in("figure_03").recomputed(
        "Section 3.1", "953 iterations against 32 is about 30 times", "30", 953 / 32
    )
    _judge_predictions(claims)
    for name, number in zip(TRAINERS, (2, 3), strict=True):
        shown = claims.shown_in(numbered_stem("table", number))
        judge_inputs(shown, name, paper.table(number).filter(like="w1"))
    judge_errors(claims.shown_in("table_04"), paper.table(4))


def _judge_predictions(claims: Claims) -> None:
    misses = arithmetic.misses_of_table_4()["RMS miss"]
    third = paper.table(1).iloc[2:]
    at_third = networks.outputs(networks.anchored_networks(), third).iloc[0]
    for name in TRAINERS:
        claims.shown_in("extra_table_4_check").arithmetic(
            "Table 4",
            f"The printed {name} weights give Table 4",
            "yes",
            f"RMS miss {misses[name].min():.2f} to {misses[name].max():.2f}",
            misses[name].min() < 0.01,
            "within 0.01, under the best output range and any of three input scalings",
            "Table 4 may come from another run, with the test set scaled on its own range.",
        )
        claims.observed(
            "Table 1",
            f"Row 3 agrees with the {name} network",
            third[TARGET].item(),
            f"{at_third[name]:.1f}",
            abs(at_third[name] - third[TARGET].item()) < 3,
            "within 3 points, over three times the RMSE that the error goal allows",
            "printed, reconstructed",
            "The row's pressure or value may be misprinted.",
        )


def judge_inputs(claims: Claims, name: str, hidden_weights: pd.DataFrame) -> None:
    """Judge the two halves of section 3.1's sentence: one on the weights, one on the output."""
    units = len(hidden_weights)
    most_led = hidden_weights.abs().idxmax(axis=1).value_counts().max()
    claims.arithmetic(
        "Section 3.1",
        f"No input dominates the weights of every unit in the {name} network",
        "yes",
        f"one leads in {most_led} of {units} units",
        most_led < units,
        "no input has the largest weight in every hidden unit",
    )
    network = networks.printed_network(name, networks.ranges_of(grid()))
    on_grid = pd.Series(network.predict(grid()), name=name)
    shares = variance_shares(grid(), on_grid).iloc[:, 0]
    claims.observed(
        "Section 3.1",
        f"All four inputs contribute substantially to the {name} network's output",
        "yes",
        f"{100 * shares.min():.1f} to {100 * shares.max():.0f} % of the variance",
        shares.min() >= 0.05,
        "each explains 5 % of the output's variance on the grid, a fifth of an equal share",
        "printed",
        f"{shares.idxmin()} explains least. The paper judges by the size of the weights.",
    )


def judge_errors(claims: Claims, test: pd.DataFrame) -> None:
    """Judge what the text says of the errors in ``test``, its Table 4."""
    errors = test[list(TRAINERS)].sub(test[TARGET], axis=0).abs()
    acceptable = int((errors <= ACCEPTABLE_ERROR).sum(axis=None))
    claims.arithmetic(
        "Section 4",
        "Most of Table 4's errors are acceptable",
        "yes",
        f"{acceptable} of {errors.size}",
        acceptable > errors.size / 2,
        f"more than half are within section 3.2's {ACCEPTABLE_ERROR} points",
    )
    large = errors.index[(errors > 1).any(axis=1)]
    claim, here = "Samples with an error above 1", ", ".join(map(str, large))
    holds = {3, 6} <= set(large)
    claims.arithmetic("Section 3.2", claim, "such as 3, 6", here, holds, "both are among them")

    rmse = (errors**2).mean() ** 0.5
    ratio = rmse["conjugate gradient"] / rmse["momentum"]
    claims.shown_in("extra_printed_rmse").observed(
        "Table 4",
        "Its two columns are about as accurate",
        "yes",
        f"RMSE ratio {ratio:.2f}",
        ALIKE.low < ratio < ALIKE.high,
        f"conjugate gradient's RMSE over momentum's is {ALIKE}",
        "printed",
        "The margin is ours, and each column is one run.",
    )
    _judge_small_samples(claims, errors.loc[10:13], test[TARGET].loc[10:13])


def _judge_small_samples(claims: Claims, errors: pd.DataFrame, measured: pd.Series) -> None:
    inflated = errors.max(axis=1) > measured.abs()
    claims.observed(
        "Section 3.2",
        "Samples 10-13 have relative errors above 100 %",
        "yes",
        f"{inflated.sum()} of the {len(inflated)} do",
        inflated.all(),
        "each of them, in either column",
        "printed",
        "The paper gives them as examples, and no conclusion rests on it.",
    )
    claims.not_testable(
        "Section 3.2",
        "Their errors are generally within 0.5",
        "yes",
        f"{int((errors <= ACCEPTABLE_ERROR).sum(axis=None))} of {errors.size}",
        "printed",
        "The paper does not say how many count as generally.",
    )
