"""The manual's links lead somewhere, and its examples run, as do those of the last release."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
RELEASE = "ef15464"  # version 0.1.0
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def examples(text):
    """A page's Python blocks, and its gabp and papermill commands, as arguments for Python."""
    found = []
    for language, block in re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", text):
        if language == "python":
            found.append(["-c", block])
            continue
        for line in block.splitlines():
            words = shlex.split(line, comments=True)
            if words[:1] in (["gabp"], ["papermill"]):
                found.append(["-m", *words])
            elif words[:2] == ["python", "footing_solver.py"]:  # the stand-in for a user's solver
                found.append(words[1:])
    return found


def check_examples_run(commands, folder):
    for name in ("data", "figures", "notebooks"):
        shutil.copytree(ROOT / name, folder / name)
    for command in commands:
        arguments = command
        if command[0] == "-c":  # as a file, which an example's worker processes can import
            (folder / "example.py").write_text(command[1], encoding="utf-8")
            arguments = ["example.py"]
        result = subprocess.run(
            [sys.executable, *arguments], cwd=folder, capture_output=True, text=True
        )
        assert result.returncode == 0, f"{' '.join(command)}\n{result.stderr}"


def anchors(page):
    """The addresses that GitHub gives to a page's headings."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)", prose)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, encoding="utf-8")


@pages
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!https:|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    for target in re.findall(r"(?m)(?:^|`)make ([\w-]+)", text):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text(encoding="utf-8")


def test_links_to_the_manuals_headings_find_them():
    sources = [*PAGES, ROOT / "CHANGELOG.md", *ROOT.glob("notebooks/*.ipynb")]
    links = [
        (source, path, anchor)
        for source in sources
        for path, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", source.read_text("utf-8"))
        if (path or source.name).endswith(".md")
    ]
    assert links
    for source, path, anchor in links:
        page = source.parent / path if path else source
        assert anchor in anchors(page), f"{source.name} links to {path}#{anchor}"


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [
        page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme
    ] == []


@pytest.mark.slow
@pages
def test_commands_and_examples_run_in_order(page, tmp_path):
    commands = examples(page.read_text(encoding="utf-8"))
    if not commands:
        pytest.skip("the page has no example")
    check_examples_run(commands, tmp_path)


@pytest.mark.slow
def test_the_examples_of_the_released_manual_still_run(tmp_path):
    """This needs the git history, which a shallow clone lacks."""
    paths = git("ls-tree", "-r", "--name-only", RELEASE).splitlines()
    released = {
        path: examples(git("show", f"{RELEASE}:{path}")) for path in paths if path.endswith(".md")
    }
    assert released["README.md"]

    # The test above runs the examples that a page still opens with.
    current = [examples(page.read_text(encoding="utf-8")) for page in PAGES]
    for path, commands in released.items():
        if not any(now[: len(commands)] == commands for now in current):
            check_examples_run(commands, tmp_path / path)
