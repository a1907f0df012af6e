from itertools import islice

import numpy as np

from gabp.cases.primer.toys import LineFit
from gabp.learn.trainers.levenberg_marquardt import levenberg_marquardt


def test_the_primers_line_offers_what_levenberg_marquardt_asks():
    x = np.linspace(1, 3, 20)
    *_, (weights, _) = islice(levenberg_marquardt(LineFit(x, 2 + 0.5 * x), np.zeros(2)), 10)
    np.testing.assert_allclose(weights, [2, 0.5], atol=1e-5)
