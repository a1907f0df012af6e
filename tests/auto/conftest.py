import numpy as np
import pytest


@pytest.fixture(scope="session")
def studies():
    """Tests from laboratories that each vary one of four inputs, and have a bias of their own."""

    def make(count, seed, size=6):
        rng = np.random.default_rng(seed)
        study = np.repeat(np.arange(count), size)
        X = rng.uniform(1, 4, (count, 4))[study]
        varied = rng.integers(4, size=count)[study]
        X[np.arange(len(X)), varied] *= rng.uniform(0.8, 1.2, len(X))
        scatter = rng.normal(0, 0.2, count)[study] + rng.normal(0, 0.03, len(X))
        return X, X[:, 0] * np.sqrt(X[:, 1]) * np.exp(scatter), study

    return make


@pytest.fixture(scope="session")
def coverage():
    def share_inside(model, X, y):
        low, high = model.predict_interval(X, 0.9)
        return np.mean((low <= y) & (y <= high))

    return share_inside
