"""A stand-in for your own solver: it fills in the results of a next_runs.csv.

    python footing_solver.py footing/next_runs.csv

Its hand formulas and loads are made up for the example. They follow no design code.
"""

import csv
import math
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

LOAD_KN, MOMENT_KNM, COLUMN_M = 1800.0, 450.0, 0.45
CLAY_STRENGTH_KPA, CLAY_MODULUS_KPA = 110.0, 21_000.0
SHEAR_STRENGTH_KPA, BAR_FORCE_KN, COVER_M, LOAD_FACTOR = 1100.0, 135.0, 0.07, 1.4


def analyse(design: Mapping[str, Any]) -> dict[str, float]:
    """Return the four results for one footing. The moment acts along its length."""
    names = "width_m", "length_m", "thickness_m", "bars"
    width, length, thickness, bars = (float(design[name]) for name in names)
    area, depth = width * length, thickness - COVER_M
    load = LOAD_KN + 25 * area * thickness

    # The eccentric load bears on a shorter footing.
    shorter, longer = sorted([width, length - 2 * MOMENT_KNM / load])
    capacity = 5.14 * CLAY_STRENGTH_KPA * (1 + 0.2 * shorter / longer) * shorter * longer
    overhang = (max(width, length) - COLUMN_M) / 2
    moment = LOAD_FACTOR * LOAD_KN / max(width, length) * overhang * overhang / 2
    perimeter = 4 * (COLUMN_M + depth)
    results = {
        "bearing_factor": capacity / load,
        "settlement_mm": 1000 * 0.8 * load / (CLAY_MODULUS_KPA * math.sqrt(area)),
        "punching_ratio": LOAD_FACTOR * LOAD_KN / (SHEAR_STRENGTH_KPA * perimeter * depth),
        "bending_ratio": moment / (bars * BAR_FORCE_KN * 0.9 * depth),
    }
    return {name: round(value, 4) for name, value in results.items()}


def fill_in(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row | analyse(row) for row in csv.DictReader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    print(f"Filled in the results in {path}.")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_file():
        sys.exit("Give the path of a next_runs.csv. There is none once the search is finished.")
    fill_in(Path(sys.argv[1]))
