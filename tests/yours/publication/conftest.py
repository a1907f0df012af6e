"""Networks of every kind that can be saved, under names that are awkward in every format."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from gabp import BPRegressor, GABPRegressor
from gabp.auto.encoding import Encoder
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogInputs, LogTarget
from gabp.learn.pca import PrincipalComponents
from gabp.learn.restarts import RandomRestarts

NAMES = [
    "ρ_l & loss (%)",
    '=1+1 #$x$ {a}\\b^~<<|>>"q"\'`',
    "抗压强度 (MPa)",
    "@year--[a]\x07\nb",
    "<r>+kind</r>",
    "-face",
]
LABELS = ["=a1", "-b*", "[c]?", "强", "3"]


def _rows():
    rng = np.random.default_rng(0)
    columns = [
        np.where(np.arange(40) % 4, 30 * rng.random(40) ** 6, 0),  # a logarithm despite its zeros
        rng.uniform(-5, 5, 40),
        rng.uniform(20, 90, 40),
        rng.uniform(1e6, 1e6 + 3, 40).round(3),  # a narrow range far from zero
    ]
    numbers = pd.DataFrame(dict(zip(NAMES, columns, strict=False)))
    mixed = numbers.assign(
        **{NAMES[4]: [*LABELS, None, *LABELS[:2]] * 5, NAMES[5]: ["top", "side"] * 20}
    )
    mixed.loc[:5, NAMES[2]] = np.nan
    numbers.attrs["units"] = mixed.attrs["units"] = {NAMES[0]: "%", NAMES[1]: "=k_N$"}
    y = pd.Series(columns[2] * (7 + columns[1]) + columns[0], name="=V_u")
    return numbers, mixed, y


def _network(kind=BPRegressor, **settings):
    return kind(3, max_epochs=8, random_state=0, **settings)


@pytest.fixture(scope="session")
def networks():
    """Each fitted model with its training rows."""
    numbers, mixed, y = _rows()
    two = pd.DataFrame({"V (kN)": y, "沉降 δ": -np.sqrt(y)})
    start = KFoldStart(_network(GABPRegressor, generations=2), folds=3, random_state=0)
    squashed = _network(trainer="gdm", activation="logistic", output="logistic", scale_range=(0, 1))
    steps = Encoder(), LogInputs(), PrincipalComponents(0.95)
    cases = {
        "plain": (_network(), numbers, y),
        "logistic": (squashed, numbers.assign(constant=7.0), y),
        "restarts": (make_pipeline(LogInputs(), RandomRestarts(_network(), 30, 0)), numbers, y),
        "two targets": (LogTarget(make_pipeline(Encoder(), _network())), mixed, two),
        "everything": (make_pipeline(*steps, LogTarget(start)), mixed, y),
    }
    return {
        name: SimpleNamespace(model=model.fit(x, target), x=x, y=pd.DataFrame(target))
        for name, (model, x, target) in cases.items()
    }


@pytest.fixture(params=["plain", "logistic", "restarts", "two targets", "everything"])
def network(request, networks):
    return networks[request.param]
