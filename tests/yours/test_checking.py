from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.tree import DecisionTreeRegressor

from gabp import AutoRegressor
from gabp.auto.folds import assign_folds, related_rows
from gabp.yours.checking import cross_validate, folds_within_series
from gabp.yours.importance import shuffled_importance
from gabp.yours.selection import select
from gabp.yours.summary import summarise


def checked(table, models):
    study = select(table, ["y"])
    folds = assign_folds(related_rows(study.X, study.y, study.groups), 4, np.random.default_rng(0))
    return cross_validate(models, study, folds, within=folds_within_series(study, 4, seed=0))


def test_each_model_predicts_rows_that_it_has_not_seen(tests, as_table):
    held = checked(as_table(tests), {"Auto": AutoRegressor(0), "GA-BP": DummyRegressor()})
    others = [tests.y[held.folds != fold].mean() for fold in held.folds]
    np.testing.assert_allclose(held.predicted["GA-BP"].y, others)

    scores, importance = held.scores(), shuffled_importance(held, 0).y
    assert scores.loc[("y", "Auto"), "MARE"] < 0.07  # the scatter alone gives 0.04
    assert importance.h > importance.b > 3 > 1.5 > importance.idle
    assert held.coverage()["covered (%)"].is_monotonic_increasing
    assert "these scores are rough" in summarise(held, scores, held.coverage())


def test_copies_of_rows_do_not_let_a_tree_predict_noise(tests, as_table):
    noise = tests.assign(y=np.random.default_rng(1).normal(size=40))
    held = checked(as_table(pd.concat([noise] * 3)), {"DT": DecisionTreeRegressor(random_state=0)})
    assert held.scores()["R2"].item() < 0


def test_text_stays_text_in_a_fold_whose_labels_all_look_like_numbers(tests, as_table):
    grades = ["40", "60"] * 8 + ["A615"] * 24
    study = select(as_table(tests.assign(grade=grades)), ["y"], inputs=["b", "grade"])
    folds = (study.X.grade == "A615").to_numpy(dtype=int)
    held = cross_validate({"Auto": AutoRegressor(0), "mean": DummyRegressor()}, study, folds)
    assert [label for label, _ in held.autos[1].inputs_[1].shares] == ["40", "60"]
    assert np.isfinite(held.predicted["Auto"].y).all()


def summary_of(held):
    return summarise(held, held.scores(), held.coverage())


def test_a_new_series_is_scored_first_and_a_known_one_beside_it(tests, as_table):
    rng = np.random.default_rng(1)
    mixes = tests[:20].assign(y=rng.normal(50, 10, 20), mix=range(20))
    rows = pd.concat([mixes.assign(b=mixes.b + 0.001 * k, y=mixes.y + 0.1 * k) for k in range(3)])
    held = checked(as_table(rows), {"Auto": AutoRegressor(0), "GA-BP": DummyRegressor()})
    within = held.within
    assert held.scores().loc[("y", "Auto"), "R2"] < 0.2 < 0.6 < within.scores()["R2"].item()
    summary = summary_of(held)
    assert summary.index("as for a new series") < summary.index("Within a series")
    assert "for a new series, these inputs predict y little better than its mean" in summary


def test_rivals_are_scored_and_one_wild_error_does_not_condemn_a_model(tests, as_table):
    rows = tests.assign(y_pred=tests.y + 2, y_ACI=(tests.y - 1).where(tests.index < 30))
    held = checked(as_table(rows), {"Auto": AutoRegressor(0), "GA-BP": DummyRegressor()})
    assert held.within is None
    summary = summary_of(held)
    assert "Your column y_pred has RMSE 2" in summary
    assert "on its 30 rows, where Auto has" in summary
    assert "little better" not in summary

    wild = held.predicted["Auto"].copy()
    wild.iloc[0] += 8 * tests.y.std()
    summary = summary_of(replace(held, predicted=held.predicted | {"Auto": wild}))
    assert "a few large errors" in summary
    assert "little better" not in summary
