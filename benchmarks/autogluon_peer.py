"""Fit AutoGluon on FOLDER/train.csv, and write its predictions for test.csv to answer.json.

It needs an older pandas than gabp does, so it runs in an environment of its own.
"""

import json
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor

folder = Path(sys.argv[1])
train, test = pd.read_csv(folder / "train.csv"), pd.read_csv(folder / "test.csv")
predictor = TabularPredictor("y", "regression", path=str(folder / "models"), verbosity=0)
start = time.process_time()
predictor.fit(
    train,
    hyperparameters={kind: {} for kind in ("GBM", "CAT", "XGB", "RF", "XT")},
    num_bag_folds=5,
    time_limit=30,
    num_cpus=1,
    ag_args_ensemble={"fold_fitting_strategy": "sequential_local"},
)
answer = {"seconds": time.process_time() - start, "predicted": predictor.predict(test).tolist()}
(folder / "answer.json").write_text(json.dumps(answer))
