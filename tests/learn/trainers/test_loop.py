from types import SimpleNamespace

import numpy as np

from gabp.learn.trainers.loop import train


def scripted(errors):
    for epoch, error in enumerate(errors):
        yield np.array([epoch]), error
    return "exhausted"


def test_each_stop_gives_its_reason():
    assert train(scripted([3, 2, 1]), 1).stop_reason == "max_epochs"
    assert train(scripted([3, 2, 1]), 9).stop_reason == "exhausted"
    run = train(scripted([3, 2, 1]), 9, goal=2)
    assert (run.stop_reason, run.train_mse) == ("goal", [3, 2])


def test_validation_stops_six_epochs_after_the_best_and_keeps_it():
    validation = SimpleNamespace(mse=lambda weights: abs(weights[0] - 4))
    run = train(scripted(range(100, 0, -1)), 99, validation=validation)
    assert (run.stop_reason, run.best_epoch, len(run.train_mse) - 1) == ("validation", 4, 10)
    assert run.weights == [4]
