"""What the test rows of all the splits say about each model."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd

from gabp.evaluate.estimates import CONTRADICTS, LOWER, SUPPORTS, UNCLEAR, Estimate, ratio
from gabp.evaluate.metrics import metrics_of
from gabp.evaluate.ranking import rank_scores
from gabp.yours.selection import Study
from gabp.yours.study.trials import Trial

OUTCOMES = {SUPPORTS: "lower", CONTRADICTS: "higher", UNCLEAR: "unclear"}


class Results:
    """The trials of a study, with its rivals' predictions beside the models'.

    Attributes
    ----------
    measured : Series
    predicted : DataFrame
        A row for each repeat and row of the table, and a column for each model and rival.
    networks, rivals : list of str
        A rival that is named like a model gains the word "column".
    """

    def __init__(self, study: Study, trials: Iterable[Trial]) -> None:
        self.study, self.trials = study, list(trials)
        self.measured = study.y.iloc[:, 0]
        models = self.trials[0].predicted.columns
        rivals = study.rivals[str(self.measured.name)]
        rivals = rivals.rename(columns=lambda name: f"{name} column" if name in models else name)
        self.networks, self.rivals = list(self.trials[0].networks), list(rivals)
        self._by_split = [trial.predicted.join(rivals) for trial in self.trials]
        repeats = [trial.split.repeat for trial in self.trials]
        self.predicted = pd.concat(self._by_split, keys=repeats, names=["repeat"]).sort_index()

    @property
    def repeats(self) -> list[pd.DataFrame]:
        """For each repeat, every row's prediction by the models that did not see it."""
        return [table.droplevel("repeat") for _, table in self.predicted.groupby("repeat")]

    @property
    def test_over_training(self) -> float:
        held = np.mean([trial.split.held.mean() for trial in self.trials])
        return float(held / (1 - held))

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Each repeat's 13 metrics and MAPE, averaged over the repeats, and their summed ranks.

        A rival that lacks some rows is left out, since its scores are for other rows.
        """
        names = self.predicted.dropna(axis="columns").columns
        table = pd.DataFrame({name: self.mean_metrics(name) for name in names}).T
        ranks = rank_scores(table, ties="average")
        table = table.assign(**{"MAPE": 100 * table["MARE"], "rank score": ranks})
        return table.rename_axis("model")

    def mean_metrics(self, name: str, on_rows_of: str | None = None) -> pd.Series:
        """One model's metrics, on the rows that it or another predicts."""
        found = []
        for table in self.repeats:
            predicted = table.loc[table[on_rows_of or name].notna(), name]
            found.append(metrics_of(self.measured[predicted.index], predicted))
        return pd.DataFrame(found).mean()

    def split_errors(self, names: Sequence[str]) -> pd.DataFrame:
        """Each split's test RMSE, on the rows that all these models predict."""
        errors = {}
        for number, table in enumerate(self._by_split):
            predicted = table[list(names)].dropna()
            if len(predicted):
                misses = predicted.sub(self.measured[predicted.index], axis="index")
                errors[number] = np.sqrt((misses**2).mean())
        return pd.DataFrame(errors).T.rename_axis("split")

    def paired_errors(self, model: str, against: str) -> pd.DataFrame:
        """The two models' errors on each different split.

        With few series a split comes up again, which is no new evidence about the rows. Such
        splits count once, by their geometric mean.
        """
        errors = self.split_errors([model, against])
        same_rows = [self.trials[number].split.held.tobytes() for number in errors.index]
        with np.errstate(divide="ignore"):  # an error of zero stays zero
            return np.exp(np.log(errors).groupby(same_rows, sort=False).mean())

    def ratio(self, model: str, against: str) -> Estimate:
        """The ratio of their test RMSE, with the interval that allows for overlapping splits."""
        errors = self.paired_errors(model, against)
        found = ratio(errors[model], errors[against], self.test_over_training)
        return Estimate(found.value, found.wide_low, found.wide_high, doubt=found.doubt)

    def paired(self, pairs: Iterable[tuple[str, str]]) -> pd.DataFrame:
        """Each pair's `ratio`, how often the first was the lower, and what the interval shows."""
        rows = {}
        for model, against in pairs:
            found, errors = self.ratio(model, against), self.paired_errors(model, against)
            rows[model, against] = {
                "ratio": found.value,
                "low": found.low,
                "high": found.high,
                "lower in": f"{(errors[model] < errors[against]).sum()} of {len(errors)}",
                "error": "no verdict" if found.doubt else OUTCOMES[found.result(LOWER)],
            }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["model", "against"])

    def costs(self) -> pd.DataFrame:
        """Each network's evaluations in a fit, and its mean RMSE on training and on test rows."""
        by_network = pd.concat(trial.training for trial in self.trials).groupby(level=0, sort=False)
        spent = by_network["evaluations"]
        table = {
            "mean evaluations": spent.mean().round().astype(int),
            "fewest": spent.min().astype(int),
            "most": spent.max().astype(int),
            "training RMSE": by_network["training RMSE"].mean(),
            "test RMSE": self.scores.loc[self.networks, "RMSE"],
        }
        return pd.DataFrame(table).rename_axis("network")
