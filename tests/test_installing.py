"""The package works away from the checkout."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_reproduces_and_fits_from_any_folder(root, tmp_path, source):
    target, folder = tmp_path / "site packages", tmp_path / "my work"
    folder.mkdir()
    variables = os.environ | {"PYTHONPATH": str(target)}

    def python(*arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=folder, env=variables, text=True)

    alone = ["--no-deps", "--no-build-isolation", "--quiet"]
    package = f"git+{root.as_uri()}"
    if source == "wheel":
        python("-m", "pip", "wheel", *alone, "--wheel-dir", tmp_path, root)
        (package,) = tmp_path.glob("gabp-*.whl")
    python("-m", "pip", "install", *alone, "--target", target, package)

    assert python("-c", "from gabp.files.shipped import DATA; print(DATA)").startswith(str(target))
    assert len(list(target.glob("gabp/shipped/notebooks/*"))) == 6
    python("-m", "gabp", "reproduce", "swelling", "-p", "repeats=2", "--html")
    assert (folder / "results/site/swelling/figure_05.png").is_file()
    table = target / "gabp/shipped/data/swelling/training.csv"
    python("-m", "gabp", "fit", table, "--target", "swelling_pct", "--out", "my model")
    assert len(python("-m", "gabp", "predict", "my model/model.json", table).splitlines()) == 82
