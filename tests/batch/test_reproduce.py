import json
import shutil

import pytest

from gabp.batch.reproduce import SLOWEST, plan_cases, reproduce
from gabp.batch.runner import NotebookError


def run(out, *settings):
    return reproduce(plan_cases(["toy"], settings), out, 2, lambda *_: None)


def snapshot(folder):
    files = [p for p in folder.rglob("*") if p.is_file() and ".gabp" not in p.parts]
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in files}


def test_parameters_take_the_notebooks_types(toy_case):
    plan = plan_cases(["09_toy"], ["seed=3", "rate=1e-6", "flag=false", "word=12"])
    assert plan == {"toy": {"seed": 3, "rate": 1e-6, "flag": False, "word": "12"}}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("sede=1", "Did you mean seed"),
        ("seed=1.5", "a whole number"),
        ("seed=-1", "at least 0"),
        ("rate=nan", "a number"),
        ("flag=2", "true or false"),
        ("seed", "NAME=VALUE"),
        ("data=nowhere.csv", "does not exist"),
        ("output_dir=x", "--out"),
    ],
)
def test_a_bad_parameter_is_refused_before_anything_runs(toy_case, setting, message):
    with pytest.raises(ValueError, match=message):
        plan_cases(["toy"], [setting])


def test_a_rerun_rewrites_nothing_and_a_change_removes_only_our_stale_files(toy_case, tmp_path):
    out = tmp_path / "out {x}"
    assert run(out) == []
    (out / "figures/toy/mine.csv").write_text("kept", encoding="utf-8")
    before = snapshot(out)
    assert "papermill" not in (out / "notebooks/09_toy.ipynb").read_text(encoding="utf-8")
    run(out)
    assert snapshot(out) == before
    run(out, "seed=1", 'word=b"); 1/0 #')
    assert {p.name for p in out.glob("figures/toy/[em][xi]*")} == {"extra_1.csv", "mine.csv"}
    assert "1/0" in (out / "figures/scorecard.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("word", "reason"),
    [("raise", "ValueError: as asked"), ("die", "Kernel died"), ("exit", "SystemExit")],
)
def test_a_failure_names_its_cell_and_replaces_nothing(toy_case, tmp_path, word, reason):
    run(tmp_path / "out")
    before = snapshot(tmp_path / "out")
    (failure,) = run(tmp_path / "out", "seed=1", f"word={word}")
    assert '09_toy.ipynb, code cell 4 (if word == "raise":)' in str(failure)
    assert reason in str(failure)
    assert snapshot(tmp_path / "out") == before


def test_an_edited_notebook_is_kept_and_a_plain_rerun_keeps_nothing(toy_case, tmp_path, capsys):
    out = tmp_path / "out"
    run(out)
    run(out, "seed=1")
    assert not list(out.glob("kept*"))
    notebook = out / "notebooks/09_toy.ipynb"
    edited = notebook.read_bytes().replace(b"print(value)", b"print(value)  # my note")
    notebook.write_bytes(edited)
    run(out, "seed=1")
    kept = out / "kept-1/notebooks/09_toy.ipynb"
    assert list(out.glob("kept*/**/*.*")) == [kept]
    assert kept.read_bytes() == edited
    assert str(kept) in capsys.readouterr().err


def test_the_repository_is_rewritten_in_place_without_a_ledger(toy_case):
    repository = toy_case.parents[1]
    run(repository)
    shutil.rmtree(repository / ".gabp")  # as in a fresh clone
    toy_case.write_bytes(toy_case.read_bytes().replace(b"seed: int = 0", b"seed: int = 1"))
    run(repository)
    assert not list(repository.glob("kept*"))
    assert [path.name for path in repository.glob("figures/toy/extra_*")] == ["extra_1.csv"]


def test_an_edit_saved_while_the_repository_is_rewritten_is_kept(toy_case):
    repository = toy_case.parents[1]
    edited = toy_case.read_bytes().replace(b"print(value)", b"print(value)  # my note")
    reproduce(plan_cases(["toy"], []), repository, 1, lambda *_: toy_case.write_bytes(edited))
    assert (repository / "kept-1/notebooks/09_toy.ipynb").read_bytes() == edited


def test_an_unwritable_folder_is_refused_before_anything_runs(toy_case):
    with pytest.raises(OSError, match="is not a folder"):
        reproduce(plan_cases(["toy"], []), toy_case / "out", 1, lambda *_: pytest.fail("ran"))


def test_a_users_own_python3_kernel_is_not_used(toy_case, tmp_path, monkeypatch):
    spec = tmp_path / "jupyter/kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(
        json.dumps({"argv": ["false"], "display_name": "other", "language": "python"}),
        encoding="utf-8",
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    assert run(tmp_path / "out") == []


def test_the_shipped_notebook_never_takes_parameters(toy_case):
    with pytest.raises(ValueError, match="would overwrite"):
        run(toy_case.parents[1], "seed=1")


def test_the_slowest_cases_start_first_and_failures_keep_the_plans_order(tmp_path, monkeypatch):
    started = []

    def fail(case, *_):
        started.append(case)
        raise NotebookError(case, "ValueError", case)

    monkeypatch.setattr("gabp.batch.reproduce.make_case", fail)
    plan = plan_cases([], [])
    failures = reproduce(plan, tmp_path, 1, lambda *_: None)
    assert started[: len(SLOWEST)] == list(SLOWEST)
    assert [failure.reason for failure in failures] == list(plan)
