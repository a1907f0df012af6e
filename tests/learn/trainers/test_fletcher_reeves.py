from types import SimpleNamespace

import numpy as np
from scipy.optimize import rosen, rosen_der

from gabp.learn.trainers.fletcher_reeves import fletcher_reeves
from gabp.learn.trainers.loop import train


def test_solves_a_quadratic_in_about_as_many_steps_as_unknowns(quadratic):
    run = train(fletcher_reeves(quadratic, np.zeros(5)), 10)
    np.testing.assert_allclose(run.weights, quadratic.minimum, atol=1e-4)


def test_finds_the_bottom_of_rosenbrocks_valley():
    valley = SimpleNamespace(gradient=lambda w: (rosen(w), rosen_der(w)))
    run = train(fletcher_reeves(valley, np.array([-1.2, 1.0])), 100)  # steepest descent takes 1000s
    np.testing.assert_allclose(run.weights, [1, 1], atol=1e-5)
    assert (np.diff(run.train_mse) < 0).all()
