import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gabp.learn.pca import PrincipalComponents


@given(st.integers(0, 999), st.floats(0.3, 1))
def test_components_are_the_correlation_matrixs_eigenvectors(seed, share):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(50, 5)) @ rng.normal(size=(5, 5)) * [1, 10, 100, 1, 1]
    pca = PrincipalComponents(share).fit(x)
    loadings, correlations = pca.loadings_.to_numpy(), np.corrcoef(x.T)
    values = np.linalg.eigvalsh(correlations)[::-1][: loadings.shape[1]]
    np.testing.assert_allclose(correlations @ loadings, loadings * values, atol=1e-10)
    np.testing.assert_allclose(pca.transform(x).var(axis=0), values, atol=1e-10)
    assert values[:-1].sum() / 5 < share <= values.sum() / 5 + 1e-9
    assert (loadings.max(axis=0) >= -loadings.min(axis=0) - 1e-9).all()


def test_a_tie_makes_the_first_loading_positive():
    x = np.random.default_rng(0).normal(size=(30, 2))
    assert (PrincipalComponents(1).fit(x).loadings_.iloc[0] > 0).all()
