"""Principal components of standardised columns, with a fixed sign."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_number
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_inputs


class PrincipalComponents(TransformerMixin, BaseEstimator):
    """Keep the fewest components of the correlation matrix that hold ``share`` of the variance.

    A component's sign is arbitrary, and libraries disagree on it. Here its largest loading is
    positive, and the first of them if several tie.

    Attributes
    ----------
    loadings_ : DataFrame
        A row for each input and a column for each component kept.
    variance_share_ : Series
        The share of every component, kept or not.
    mean_, scale_, minimum_, maximum_ : array
        Each input's mean, standard deviation and range in training.
    """

    def __init__(self, share: float = 0.99) -> None:
        self.share = share

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        check_number("share", self.share, "(0, 1]")
        rows = validate_data(self, X, dtype=float, ensure_min_samples=2)
        record_inputs(self, X)
        self.minimum_, self.maximum_ = rows.min(axis=0), rows.max(axis=0)
        scaler = StandardScaler().fit(rows)
        self.mean_, self.scale_ = scaler.mean_, scaler.scale_
        pca = PCA(svd_solver="full").fit((rows - self.mean_) / self.scale_)
        self.explained_variance_ratio_ = pca.explained_variance_ratio_
        kept = 1 + int((self.variance_share_.cumsum() < self.share - 1e-12).sum())
        vectors = pca.components_[:kept]
        largest = np.abs(vectors).round(10).argmax(axis=1)
        self.components_ = vectors * np.sign(vectors[np.arange(kept), largest])[:, None]
        return self

    def transform(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "components_")
        X = in_learnt_units(self, X, zip(self.minimum_, self.maximum_, strict=True))
        rows = (validate_data(self, X, dtype=float, reset=False) - self.mean_) / self.scale_
        # Input by input, because a matrix product's last digit depends on the processor.
        scores = np.zeros((len(rows), len(self.components_)))
        for column, loadings in zip(rows.T, self.components_.T, strict=True):
            scores += np.outer(column, loadings)
        return scores

    @property
    def loadings_(self) -> pd.DataFrame:
        inputs = getattr(self, "feature_names_in_", None)
        return pd.DataFrame(self.components_.T, inputs, _names(len(self.components_)))

    @property
    def variance_share_(self) -> pd.Series:
        shares = self.explained_variance_ratio_
        return pd.Series(shares, _names(len(shares)), name="share")

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        return self.loadings_.columns.to_numpy(dtype=object)


def _names(count: int) -> pd.Index:
    return pd.Index([f"PC{k + 1}" for k in range(count)], name="component")
