import nbformat
import pytest

from gabp.batch.notebooks import notebook_paths
from gabp.yours.reports import command_notebooks


def cells(path):
    return [(cell.source, cell.metadata.get("tags")) for cell in nbformat.read(path, 4).cells]


@pytest.mark.parametrize("case", [case for case in notebook_paths() if case.startswith("your_")])
def test_a_commands_copy_is_its_notebook(case):
    copy = command_notebooks()[case]
    assert cells(copy) == cells(notebook_paths()[case]), "run make command-notebooks"
