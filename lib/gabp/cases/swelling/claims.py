"""The swelling paper's claims."""

import pandas as pd

from gabp.cases.swelling import networks
from gabp.cases.swelling.specimens import TARGET, TRAINERS, grid, printed_table
from gabp.evaluate.comparison import paired_comparison
from gabp.evaluate.metrics import metrics_of
from gabp.evaluate.variance import variance_shares
from gabp.report.claims import Claims

ITERATIONS = {"momentum": 953, "conjugate gradient": 32}
LEAST_MSE = {"momentum": 0.723, "conjugate gradient": 0.612}
_CIRCULAR = "Our targets are the outputs of the paper's five-unit networks."
_SMOOTH = "Our targets have no measurement noise, and the paper shows one run."


def table_4_rmse() -> dict[str, float]:
    """Return the RMSE of each column of predictions in Table 4, which the paper does not print."""
    test = printed_table(4)
    return {name: round(metrics_of(test[TARGET], test[name])["RMSE"], 3) for name in TRAINERS}


def judge(search: pd.DataFrame, runs: pd.DataFrame, data: str) -> Claims:
    """Return every claim's verdict.

    ``search`` has the training MSE by hidden units and trainer; ``runs`` a row for each seed and
    trainer.
    """
    claims = Claims("swelling")
    claims.recomputed(
        "Section 2.2", "Four factors at three levels give the samples", "81", len(grid())
    )
    claims.recomputed("Section 3.1", "953 iterations against 32 is about 30 times", "30", 953 / 32)
    _judge_weights(claims)
    _judge_errors(claims)
    _judge_search(claims, search, data)
    _judge_training(claims, runs.unstack("trainer"), data)
    return claims


def _judge_weights(claims: Claims) -> None:
    misses = networks.misses_of_table_4()["RMS miss"]
    third = printed_table(1).iloc[2:]
    at_third = networks.outputs(networks.anchored_networks(), third).iloc[0]
    on_grid = networks.outputs(networks.printed_networks(), grid())
    for name in TRAINERS:
        miss = misses[name, "training range, as stated"]
        claims.arithmetic(
            "Table 4",
            f"The printed {name} weights give Table 4",
            "yes",
            f"RMS miss {miss:.2f}",
            miss < 0.01,
            "within 0.01, under the best output range",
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
            "The network gives far more. The row's pressure or value may be misprinted.",
        )
        shares = variance_shares(grid(), on_grid[name]).iloc[:, 0]
        claims.observed(
            "Section 3.1",
            f"All four inputs matter in the {name} network",
            "none dominates",
            f"{100 * shares.min():.1f} to {100 * shares.max():.0f} % of the variance",
            shares.min() >= 0.01 and shares.max() <= 0.5,
            "each explains 1 to 50 % of the output's variance on the grid",
            "printed",
            f"{shares.idxmax()} dominates. The paper judges by the size of the weights.",
        )


def _judge_errors(claims: Claims) -> None:
    test = printed_table(4)
    errors = test[list(TRAINERS)].sub(test[TARGET], axis=0).abs()
    small = errors.loc[10:13]
    inflated = int((small.div(test[TARGET].abs().loc[10:13], axis=0) > 1).sum(axis=None))
    close = int((small <= 0.5).sum(axis=None))
    claim = "Samples 10-13 have relative errors above 100 %"
    claims.arithmetic("Section 3.2", claim, "yes", f"{inflated} of 8", inflated > 0, "at least one")
    claim = "Their errors are generally within 0.5"
    claims.arithmetic("Section 3.2", claim, "yes", f"{close} of 8", close > 4, "more than half")
    large = errors.index[(errors > 1).any(axis=1)]
    claim, here = "Samples with an error above 1", ", ".join(map(str, large))
    holds = {3, 6} <= set(large)
    claims.arithmetic("Section 3.2", claim, "such as 3, 6", here, holds, "both are among them")


def _judge_search(claims: Claims, search: pd.DataFrame, data: str) -> None:
    for name, paper in LEAST_MSE.items():
        found = {
            f"The best hidden size for {name}": (5, search[name].idxmin()),
            f"The least MSE for {name}": (paper, round(search[name].min(), 3)),
        }
        why = _CIRCULAR if data == "reconstructed" else "Every size stops at the same error goal."
        for claim, (printed, here) in found.items():
            claims.not_testable("Figure 2", claim, printed, here, data, why)


def _judge_training(claims: Claims, runs: pd.DataFrame, data: str) -> None:
    slow, fast = (runs["iterations", name] for name in TRAINERS)
    for name, paper in ITERATIONS.items():
        claims.among_seeds(
            "Figure 3", f"Iterations of {name}", paper, runs["iterations", name], data, _SMOOTH
        )
    claims.among_seeds(
        "Figure 3", "The ratio of iterations", 30, slow / fast.clip(1), data, _SMOOTH
    )
    claim = "Conjugate gradient needs fewer iterations"
    claims.lower("Figure 3", claim, "ratio 0.03", fast.clip(1), slow.clip(1), data)
    final = runs["final MSE"]
    circular = "Training stops at the goal, and our targets come from networks that met it."
    here = f"{final['momentum'].median():.6f}"
    claims.not_testable("Figure 3", "The final MSE of momentum", "0.009996", here, data, circular)
    here = f"in {int((final <= 0.01).sum(axis=None))} of {final.size} runs"
    claims.not_testable("Figure 4", "The training MSE is below 0.01", "yes", here, data, circular)

    both = f"printed, {data}"
    cause = "The paper's test set may have been scaled on its own range."
    for name, rmse in table_4_rmse().items():
        claims.among_seeds(
            "Table 4", f"Test RMSE of {name}", rmse, runs["test RMSE", name], both, cause
        )
    found = paired_comparison(*(runs["test RMSE", name] for name in reversed(TRAINERS)))
    claims.observed(
        "Section 3.2",
        "The two trainers are about as accurate",
        "yes",
        str(found),
        found.outcome == "unclear",
        "the 95 % interval of the paired RMSE ratio includes 1",
        both,
        f"Conjugate gradient's test RMSE is {found.outcome} here.",
    )
