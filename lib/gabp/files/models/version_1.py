"""A version 1 document, restated in the terms of version 2."""

from gabp.files.models.document import Body
from gabp.learn.checks import check_count
from gabp.learn.columns.record import unnamed_targets


def upgrade(body: Body) -> Body:
    """Version 1 recorded no units, and the targets' names only for an `AutoRegressor`."""
    if body["estimator"] == "AutoRegressor":
        names, model = body["model"]["target_names"], _upgrade_auto(body["model"])
    else:
        names, model = _output_names(body["model"]), body["model"] | {"output": "linear"}
    columns = {
        "input_names": body["input_names"],
        "input_units": None,
        "target_names": names,
        "targets_named": _were_given(names),
        "target_units": None,
        "flat_target": body["flat_target"],
    }
    return {"estimator": body["estimator"], "settings": body["settings"], **columns, "model": model}


def _upgrade_auto(model: Body) -> Body:
    """Return an `AutoRegressor`'s "model" as `AutoLayout` has it."""
    blends = [_upgrade_blend(blend) for blend in model["blends"]]
    return {"inputs": model["inputs"], "blends": blends, "domain": None, "unknowns": None}


def _upgrade_blend(blend: Body) -> Body:
    """Every process was smooth, no jury checked the votes, and the spread had only two parts."""
    members = [
        member | {"process": member["process"] and member["process"] | {"rough": False}}
        for member in blend["members"]
    ]
    spread = blend["calibration"]["spread"]
    growth = {"power": spread["power"], "floor": spread["floor"]}
    calibration = {
        "spread": {"growth": growth, "gap_factor": spread["gap_factor"]},
        "scores": blend["calibration"]["scores"],
    }
    return {
        "weights": blend["weights"],
        "members": members,
        "jury": None,
        "calibration": calibration,
        "new_series": None,
    }


def _output_names(model: Body) -> list[str]:
    outputs = len(model["scaled_network"]["y_scaling"]["minimum"])
    check_count("outputs", outputs, 1)
    return unnamed_targets(outputs)


def _were_given(names: list[str]) -> bool:
    """Whether the names are neither the stand-ins for an array's columns, nor a frame's numbers."""
    return names not in (unnamed_targets(len(names)), [str(k) for k in range(len(names))])
