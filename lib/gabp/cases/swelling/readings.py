"""The notebook's defaults, and the ways to read what the swelling paper leaves open."""

from gabp.learn.checks import check_choice
from gabp.report.readings import Reading, Settings

DEFAULTS = {
    "seed": 0,
    "repeats": 30,
    "data": "",
    "readings": True,
    "hidden": 5,
    "learning_rate": 0.05,
    "max_epochs": 6000,
    "goal": 0.01,
    "momentum": 0.9,
    "validation_fraction": 0.0,
    "validation_stop": False,
    "output_range": "both",
    "test_scaling": "training",
    "test_predictions": "networks",
}
CHOICES = {
    "momentum": "the momentum",
    "validation_fraction": "whether rows are held back",
    "output_range": "the inferred output range",
    "test_scaling": "whether the test set's scaling leaks",
    "test_predictions": "whether Table 4 or the weights are right",
}

_NO_MOMENTUM = "Section 2.4 gives no momentum."
_NO_RANGE = "No output range is printed. This is the one that Table 1 implies for Table {}."
READINGS = [
    Reading(
        "As described",
        "All 81 rows train, with MATLAB's default momentum. Their range scales the test set.",
    ),
    Reading("Momentum 0.5", _NO_MOMENTUM, {"momentum": 0.5}),
    Reading("Momentum 0.95", _NO_MOMENTUM, {"momentum": 0.95}),
    Reading(
        "15 % held back for validation",
        "Table 1's note has the rows used for training and validation, and newff can split them. "
        "Training still runs to the goal, as both of Figure 3's runs did.",
        {"validation_fraction": 0.15},
    ),
    Reading("Table 2's output range", _NO_RANGE.format(2), {"output_range": "gdm"}),
    Reading("Table 3's output range", _NO_RANGE.format(3), {"output_range": "cgf"}),
    Reading(
        "Test set on its own range (a leak)",
        "Eq. 4 scales by the range of the data sample. The test set's own leaks its answers.",
        {"test_scaling": "own"},
    ),
    Reading(
        "Table 4 as printed",
        "Tables 2 and 3 do not give Table 4, so the weights may be the ones at fault.",
        {"test_predictions": "table_4"},
    ),
]


def readings_to_run(settings: Settings) -> list[Reading]:
    """Return this run's readings. Supplied rows have a known range, so none is inferred."""
    check_choice("test_predictions", settings.values["test_predictions"], ("networks", "table_4"))
    chosen = settings.to_run(READINGS)
    if settings.values["data"]:
        return [reading for reading in chosen if "output_range" not in reading.changes]
    return chosen
