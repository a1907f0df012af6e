import numpy as np
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

from gabp.arithmetic import cholesky


@given(st.integers(1, 40))
def test_agrees_with_lapack(size):
    rng = np.random.default_rng(size)
    half, diagonal, right = rng.normal(size=(size, size)), 1 + rng.random(size), rng.random(size)
    whole = half.T @ half + np.diag(diagonal)
    upper = cholesky.factor(half.T @ half, diagonal)
    np.testing.assert_allclose(upper, scipy.linalg.cholesky(whole), atol=1e-11)
    np.testing.assert_allclose(whole @ cholesky.solve(upper, right), right, atol=1e-10)


def test_an_indefinite_matrix_gives_no_finite_answer():
    upper = cholesky.factor(np.array([[1.0, 2.0], [2.0, 1.0]]), np.zeros(2))
    assert not np.isfinite(cholesky.solve(upper, np.ones(2))).any()


@given(st.integers(1, 20))
def test_a_solver_recovers_from_a_failed_system(size):
    rng = np.random.default_rng(size)
    half, right = rng.normal(size=(size, size)), rng.random(size)
    matrix, solver = half.T @ half, cholesky.Solver(size)
    assert np.isnan(solver.solve(-matrix, -np.ones(size), right)).all()
    expected = np.linalg.solve(matrix + np.eye(size), right)
    np.testing.assert_allclose(solver.solve(matrix, np.ones(size), right), expected, atol=1e-10)
