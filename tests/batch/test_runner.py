import nbformat
import pytest

from gabp.batch.runner import run_notebook


def test_rows_left_out_of_a_supplied_file_are_reported_outside_the_kernel(tmp_path):
    (tmp_path / "rows.csv").write_text("id,x\nA,1\nB,2\nTotal,3\n")
    cell = nbformat.v4.new_code_cell("import gabp\nrows = gabp.read_table('rows.csv')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "read.ipynb")
    with pytest.warns(UserWarning, match="rows.csv: Row 4 was left out"):
        run_notebook(tmp_path / "read.ipynb", {}, tmp_path)


def test_a_step_is_reported_while_its_cell_runs_and_leaves_no_output(tmp_path):
    source = """
import os, time
from gabp.steps import run_step

def wait_until_heard():
    for _ in range(600):
        if not os.path.exists("heard"):
            time.sleep(0.05)

results = run_step("waits", [int, wait_until_heard])
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbformat.write(notebook, tmp_path / "wait.ipynb")
    heard = []

    def on_cell(done, total, step):
        if step is not None and step.done == 1:
            heard.append((done < total, step.name, step.total))
            (tmp_path / "heard").touch()

    executed = run_notebook(tmp_path / "wait.ipynb", {}, tmp_path, on_cell)
    assert heard == [(True, "waits", 2)]
    assert not any(cell.outputs for cell in executed.cells)
