import numpy as np
import pytest


class Quadratic:
    """Linear least squares, whose minimum is known."""

    def __init__(self):
        rng = np.random.default_rng(0)
        self.a, self.b = rng.normal(size=(30, 5)), rng.normal(size=30)
        self.rows = self.count = 30
        self.minimum = np.linalg.lstsq(self.a, self.b)[0]

    def mse(self, weights):
        return np.mean((self.a @ weights - self.b) ** 2)

    def gradient(self, weights):
        return self.mse(weights), 2 * self.a.T @ (self.a @ weights - self.b) / self.count

    def curvature(self, weights):
        return self.a.T @ self.a


@pytest.fixture
def quadratic():
    return Quadratic()
