"""The manual's links lead somewhere, and its commands and examples run."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pages
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!https:|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for target in re.findall(r"(?m)(?:^|`)make (\w+)", text):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()


@pytest.mark.slow
@pages
def test_commands_and_examples_run_in_order(page, tmp_path):
    for folder in ("data", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    blocks = re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"))
    for language, block in blocks:
        commands = [
            shlex.split(line, comments=True) for line in block.splitlines() if language == "sh"
        ]
        commands = [["-m", *words] for words in commands if words[:1] in (["gabp"], ["papermill"])]
        if language == "python":
            (tmp_path / "example.py").write_text(block, encoding="utf-8")
            commands = [["example.py"]]
        for command in commands:
            result = subprocess.run(
                [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True
            )
            assert result.returncode == 0, f"{block}\n{result.stderr}"
