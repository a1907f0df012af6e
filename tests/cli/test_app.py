import subprocess
import sys


def test_help_loads_no_numerical_library():
    program = "import sys, gabp.cli.app; print({'numpy', 'pandas', 'papermill'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_mistake_is_one_line_and_leaves_nothing_behind(gabp_command, tmp_path):
    result = gabp_command("reproduce", "torsoin")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: There is no case 'torsoin'. Did you mean torsion?")
    assert len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_a_failing_notebook_exits_non_zero_and_names_the_cell(gabp_command):
    result = gabp_command("reproduce", "swelling", "-p", "momentum=2")
    assert result.returncode == 1
    assert "03_swelling.ipynb, code cell" in result.stderr
    assert "momentum must be a number in [0, 1)" in result.stderr
