import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gabp.learn.coding import CODINGS


def test_binary_coding_is_plain_base_two():
    bits = CODINGS["binary"].encode(np.array([[0.625]]))
    assert bits.astype(int).tolist() == [[1, 0, 1] + [0] * 13]


@given(st.sampled_from(list(CODINGS.values())), st.integers(0, 99))
def test_decoding_undoes_encoding_and_crossing_conserves_genes(coding, seed):
    rng = np.random.default_rng(seed)
    points = rng.random((2, 4, 3))
    a, b = map(coding.encode, points)
    np.testing.assert_allclose(coding.decode(a), points[0], atol=2**-16)
    c, d = coding.cross(a, b, rng)
    np.testing.assert_allclose(1.0 * c + d, 1.0 * a + b)
