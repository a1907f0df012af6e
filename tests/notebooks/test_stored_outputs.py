"""Rerun each notebook under strict nbval, and compare every number and picture that it saves."""

import io
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from gabp.batch.agreement import difference
from gabp.batch.notebooks import notebook_paths

pytestmark = pytest.mark.notebooks


def check(root, case, folder, look_alike, **variables):
    """Return nbval's result, and how the saved files differ from the committed ones."""
    notebook = shutil.copy(notebook_paths()[case], folder)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", notebook]
    nbval = subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    committed, made = root / "figures" / case, folder / "results/figures" / case
    changes = {p.name: difference(committed / p.name, p.read_bytes()) for p in made.glob("*.csv")}
    for path in made.glob("*.png"):
        stored = committed / path.name
        if stored.exists() and not look_alike(stored.read_bytes(), path.read_bytes()):
            changes[path.name] = "the picture changed"
    for name in {p.name for p in committed.glob("*")} ^ {p.name for p in made.glob("*")}:
        changes[name] = "it is only on one side"
    return nbval, {name: change for name, change in changes.items() if change}


@pytest.mark.parametrize("case", notebook_paths())
def test_stored_outputs_hold(root, case, tmp_path, look_alike):
    nbval, changes = check(root, case, tmp_path, look_alike)
    assert nbval.returncode == 0, nbval.stdout
    assert changes == {}


def test_a_red_box_drawn_on_a_figure_fails_the_check(root, tmp_path, look_alike):
    shutil.copytree(root / "figures/primer", tmp_path / "figures/primer")
    path = tmp_path / "figures/primer/extra_neuron.png"
    picture = Image.open(path).convert("RGB")
    ImageDraw.Draw(picture).rectangle((300, 150, 312, 162), outline="red")
    picture.save(path)
    _, changes = check(tmp_path, "primer", tmp_path, look_alike)
    assert changes == {path.name: "the picture changed"}


@pytest.mark.slow
def test_changing_one_training_value_fails_both_checks(root, tmp_path, look_alike):
    for folder in ("lib", "data"):
        shutil.copytree(root / folder, tmp_path / folder)
    training = tmp_path / "data/swelling/training.csv"
    lines = training.read_text(encoding="utf-8").splitlines()
    *inputs, value, label = lines[40].split(",")
    lines[40] = ",".join([*inputs, str(float(value) + 0.1), label])
    training.write_text("\n".join(lines), encoding="utf-8")
    nbval, changes = check(root, "swelling", tmp_path, look_alike, PYTHONPATH=str(tmp_path / "lib"))
    assert "Cell outputs differ" in nbval.stdout
    assert "Cell execution caused an exception" not in nbval.stdout
    assert {"table_04.csv", "figure_03.csv"} <= set(changes)


@pytest.mark.parametrize(
    ("x", "colour", "alike"), [(11, "blue", True), (13, "blue", False), (10, "red", False)]
)
def test_a_line_may_shift_by_one_pixel_and_no_more(x, colour, alike, look_alike):
    def line(x, colour):
        picture, file = Image.new("RGB", (30, 30), "white"), io.BytesIO()
        ImageDraw.Draw(picture).line((x, 0, x, 30), colour)
        picture.save(file, "PNG")
        return file.getvalue()

    assert look_alike(line(10, "blue"), line(x, colour)) == alike
