"""``gabp design``, used as people use it. A list of designs stands in for the search itself."""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from gabp.cli.app import app
from gabp.yours.design.folder import opened
from gabp.yours.design.problem_file import read_problem
from gabp.yours.design.simulators import BuiltIn

PROBLEM = """cost = "b * h"
[variables]
b = { min = 1, max = 9 }
h = { min = 1, max = 9 }
[limits]
F = { min = 1.5 }
u = { max = 20 }
[search]
batch = 2
"""
DESIGNS = [(4.137, 5.262), (2.118, 3.349), (3.571, 4.426), (3.213, 4.871), (1.734, 8.152)]
RUNS, NEXT = Path("out/runs.csv"), Path("out/next_runs.csv")


def from_the_list(problem, runs, pending, batch, random_state):
    taken = {*map(tuple, pd.concat([runs, pending])[["b", "h"]].to_numpy().tolist())}
    return pd.DataFrame([d for d in DESIGNS if d not in taken][:batch], columns=["b", "h"])


def solved(rows):
    return rows.assign(F=(rows["b"] * rows["h"] / 10).round(4), u=(50 / rows["h"]).round(4))


def design(*arguments, problem="p.toml", status=0):
    command = ["design", problem, "--out", "out", *arguments]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def read(path):
    return pd.read_csv(path, dtype={"status": object})


def statuses():
    return read(RUNS).set_index("run")["status"].to_dict()


def waiting():
    return read(NEXT)["run"].tolist() if NEXT.exists() else []


def change(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")


def answer_in_place():
    solved(read(NEXT)).to_csv(NEXT, index=False)


@pytest.fixture
def no_report(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gabp.cli.design._report", lambda *_: None)


@pytest.fixture
def asked(no_report, monkeypatch):
    """The first round's two designs, after it has been asked for."""
    monkeypatch.setattr("gabp.yours.design.rounds.next_designs", from_the_list)
    Path("p.toml").write_text(PROBLEM, encoding="utf-8")
    assert "not finished. Make runs 1 and 2" in design()
    return read(NEXT)


@pytest.fixture
def answered(asked):
    """The first round's results, after they were passed as mine.csv."""
    solved(asked).to_csv("mine.csv", index=False)
    design("--runs", "mine.csv")
    return solved(asked)


def in_place(rows):
    rows.to_csv(NEXT, index=False)
    return []


def appended_with_names(rows):
    rows.to_csv(RUNS, index=False, mode="a")
    return ["--runs", str(RUNS)]


def over_the_runs(rows):
    rows.to_csv(RUNS, index=False)
    return []


def in_german_excel(rows):
    rows.to_csv(NEXT, index=False, sep=";", decimal=",", encoding="utf-8-sig")
    return ["--decimal", ","]


def workbook(rows):
    rows[["u", "h", "F", "b"]].iloc[::-1].rename(columns=str.upper).to_excel("a.xlsx", index=False)
    return ["--runs", "a.xlsx"]


def numbers_only(rows):
    rows[["run", "F", "u"]].to_csv("a.csv", index=False)
    return ["--runs", "a.csv"]


def everything_again(rows):
    rows = rows[["b", "h", "F", "u"]]
    rows.to_csv("all.csv", index=False, mode="a", header=not Path("all.csv").exists())
    return ["--runs", "all.csv"]


WAYS = [in_place, appended_with_names, over_the_runs, in_german_excel, workbook, numbers_only]


@pytest.mark.parametrize("hand_back", [*WAYS, everything_again])
def test_each_way_to_hand_results_back_gives_the_same_search(hand_back, asked):
    for _ in range(3):
        said = design(*hand_back(solved(read(NEXT))))
    assert "Run 4 is the cheapest that met every limit" in said
    assert "finished after 5 runs" in said
    assert list(read(RUNS)[["b", "h"]].itertuples(index=False, name=None)) == DESIGNS
    assert statuses() == {1: "passed", 2: "missed", 3: "passed", 4: "passed", 5: "missed"}
    assert not NEXT.exists()
    assert not [*Path("out").glob("kept-*")]


@settings(derandomize=True, deadline=None, max_examples=6, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(WAYS), st.booleans()), min_size=3, max_size=3))
def test_no_mixture_of_ways_loses_or_repeats_a_run(asked, steps):
    shutil.rmtree("out")
    design()
    made = set()
    for hand_back, only_one in steps:
        rows = solved(read(NEXT)).head(1 if only_one else 2)
        assert not made & set(rows["b"])
        made |= set(rows["b"])
        design(*hand_back(rows))
        assert sorted(read(RUNS)["b"]) == sorted(made)


def test_the_same_call_twice_and_a_forgotten_file_change_nothing(answered):
    before = RUNS.read_bytes(), NEXT.read_bytes()
    for arguments in ["--runs", "mine.csv"], [], ["--runs", str(RUNS)]:
        assert "Found no new results" in design(*arguments)
        assert (RUNS.read_bytes(), NEXT.read_bytes()) == before
    RUNS.unlink(), NEXT.unlink()
    design("--check", status=4)
    assert (RUNS.read_bytes(), NEXT.read_bytes()) == before


@pytest.mark.parametrize("word", ["failed", "NaN", "did not converge", "#DIV/0!"])
def test_an_empty_row_waits_and_a_failed_one_does_not(word, asked):
    asked.assign(F=[word, ""], note=["=mesh", "on the cluster"]).to_csv(NEXT, index=False)
    assert "Failed, with no usable result: run 1" in design()
    assert (statuses(), waiting()) == ({1: "failed"}, [2])
    assert [*read(RUNS)["note"], *read(NEXT)["note"]] == ["'=mesh", "on the cluster"]


def test_numbers_from_a_run_marked_failed_never_pass(asked):
    solved(asked).assign(status=["not converged", "done"]).to_csv(NEXT, index=False)
    assert "No design has passed. Run 2 came closest" in design()
    assert statuses() == {1: "failed", 2: "missed"}


def test_a_failed_run_can_be_tried_again(asked):
    asked.assign(F="failed").to_csv("first.csv", index=False)
    design("--runs", "first.csv")
    solved(read(RUNS)).to_csv(RUNS, index=False)
    design("--runs", "first.csv")
    assert statuses() == {1: "passed", 2: "missed"}


def test_a_mistyped_result_is_named_and_nothing_is_touched(asked):
    solved(asked).assign(u=["1O.5", 3]).to_csv(NEXT, index=False)
    typed = NEXT.read_bytes()
    with pytest.raises(ValueError, match=r"next_runs.csv: cell E2 \(u\) holds '1O.5'"):
        design()
    assert NEXT.read_bytes() == typed


def test_half_a_result_is_kept_and_waited_for(asked):
    solved(asked).assign(u=[None, 3]).to_csv(NEXT, index=False)
    assert "Fill in u for run 1" in design(status=4)
    assert (statuses(), waiting()) == ({1: "incomplete", 2: "missed"}, [])
    solved(asked).head(1).to_csv("rest.csv", index=False)
    design("--runs", "rest.csv")
    assert (statuses(), waiting()) == ({1: "passed", 2: "missed"}, [3, 4])


@pytest.mark.parametrize("columns", [["run", "b", "h", "F", "u"], ["b", "h", "F", "u"]])
def test_rounded_designs_are_what_was_run_and_are_not_asked_for_again(columns, asked):
    solved(asked.round(1))[columns].to_csv("mine.csv", index=False)
    assert "other values than were asked for in runs 1 and 2" in design("--runs", "mine.csv")
    assert read(RUNS)["b"].tolist() == [4.1, 2.1]
    assert read(NEXT)["b"].tolist() == [3.571, 3.213]


def test_a_copy_with_fewer_digits_is_the_same_runs(answered):
    before = RUNS.read_bytes()
    read(RUNS).round(2).to_csv(RUNS, index=False)
    answered.round(1).drop(columns="run").to_csv("short.csv", index=False)
    design("--runs", "short.csv")
    assert RUNS.read_bytes() == before


def test_conflicting_results_are_both_kept_until_one_is_discarded(answered):
    answered.head(1).assign(F=1.2).to_csv("again.csv", index=False)
    said = design("--runs", "again.csv")
    assert "No design has passed" in said
    assert "different results in runs 1 and 5" in said
    change(RUNS, "1.2,9.5021,missed", "1.2,9.5021,discard")
    assert "Run 1 is the cheapest" in design("--runs", "again.csv")
    assert statuses() == {1: "passed", 2: "missed", 5: "discarded"}


def test_a_correction_outlives_the_file_that_had_the_slip(answered):
    change(RUNS, "2.1769", "1.1769")
    assert "Changed run 1: F 2.1769 is now 1.1769" in design("--runs", "mine.csv")
    assert statuses() == {1: "missed", 2: "missed"}


def test_a_skipped_run_is_not_asked_for_again(asked):
    asked.assign(status=["skip", "skip"]).to_csv(NEXT, index=False)
    design()
    assert read(NEXT)["b"].tolist() == [3.571, 3.213]


def test_earlier_runs_with_their_own_numbers_answer_nothing(asked):
    earlier = pd.DataFrame({"run": [1, 2], "b": [6, 12], "h": [7, 3], "span_m": [5, 8]})
    solved(earlier).to_csv("a.csv", index=False)
    assert "numbers in span_m, which are kept but not used" in design("--runs", "a.csv")
    assert (statuses(), waiting()) == ({3: "passed", 4: "out of bounds"}, [1, 2])


def test_old_runs_are_judged_by_the_problem_as_it_is_now(answered):
    change("p.toml", "min = 1.5", "min = 0.5")
    change("p.toml", '"b * h"', '"10 * b"')
    assert "Run 2 is the cheapest that met every limit. It costs 21.18." in design()
    change("p.toml", "b = { min = 1,", "b = { min = 3.5,")
    assert "Withdrew run 4" in design()
    assert (statuses(), waiting()) == ({1: "passed", 2: "out of bounds"}, [3])


def test_runs_at_another_fixed_value_vouch_for_nothing(answered):
    change("p.toml", "b = { min = 1, max = 9 }", "b = 2.118")
    assert "No design has passed. Run 2 came closest" in design()
    assert statuses() == {1: "out of bounds", 2: "missed"}


def test_a_new_limit_finds_its_column_or_asks_for_it_and_reruns_nothing(asked):
    solved(asked).assign(Sway=[9, 1]).to_csv(NEXT, index=False)
    design()
    change("p.toml", "[search]", "sway = { max = 5 }\n[search]")
    assert "No design has passed" in design()
    change("p.toml", "[search]", "tilt = { max = 5 }\n[search]")
    assert "Fill in tilt for runs 1 and 2" in design()
    assert waiting() == [3, 4]


def test_the_end_says_whether_anything_passed_and_why_it_stopped(asked):
    change("p.toml", "batch = 2", "max_runs = 2")
    solved(asked).assign(F=1, u=-99).to_csv(NEXT, index=False)
    said = design(status=3)
    assert "MISSED by 33.33 %" in said
    assert "at max_runs" in said
    assert "u is negative in every run" in said


def test_another_problems_folder_is_refused_but_a_renamed_problem_goes_on(answered):
    shutil.copy("p.toml", "site_b.toml")
    with pytest.raises(ValueError, match=r"runs of another problem, p\.toml"):
        design(problem="site_b.toml")
    Path("p.toml").unlink()
    assert "Run 1 is the cheapest" in design(problem="site_b.toml")
    change("site_b.toml", "[limits]", "t = 3\n[limits]")
    with pytest.raises(ValueError, match="runs of other variables"):
        design(problem="site_b.toml")


def test_runs_with_no_record_are_used_only_when_named(answered):
    Path("out/search.json").unlink(), NEXT.unlink()
    with pytest.raises(ValueError, match="no record of which problem"):
        design()
    design("--runs", str(RUNS))
    assert (statuses(), waiting()) == ({1: "passed", 2: "missed"}, [3, 4])


def test_two_searches_do_not_share_a_folder(asked):
    with opened(Path("out"), read_problem("p.toml")), pytest.raises(OSError, match="Another"):
        design()


def test_results_typed_during_a_call_are_kept(asked, monkeypatch):
    def late(*arguments, **options):
        NEXT.write_text("typed later", encoding="utf-8")
        return from_the_list(*arguments, **options)

    answer_in_place()
    monkeypatch.setattr("gabp.yours.design.rounds.next_designs", late)
    design()
    assert Path("out/kept-1/next_runs.csv").read_text(encoding="utf-8") == "typed later"


def test_a_failed_report_loses_no_run(monkeypatch, tmp_path):
    def fail(*_):
        raise ValueError("the kernel died")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gabp.yours.reports.make_report", fail)
    Path("p.toml").write_text(PROBLEM, encoding="utf-8")
    solved(pd.DataFrame(DESIGNS[:1], columns=["b", "h"])).to_csv("mine.csv", index=False)
    with pytest.raises(ValueError, match="The runs are saved"):
        design("--runs", "mine.csv")
    assert (statuses(), waiting()) == ({1: "passed"}, [2, 3])


def test_a_built_in_search_goes_on_after_ctrl_c_and_trusts_no_supplied_result(
    no_report, monkeypatch
):
    CliRunner().invoke(app, ["design", "--examples", "."])
    change("embankment.toml", "max_runs = 40", "max_runs = 3")
    calls = []

    def simulate(self, values):
        calls.append(values)
        if len(calls) == 2:
            raise RuntimeError("no equilibrium")
        if len(calls) == 3:
            raise KeyboardInterrupt
        return dict(zip(self.outputs, [-9.0, -9.0, -9.0, 9.0, 1.0], strict=True))

    monkeypatch.setattr(BuiltIn, "__call__", simulate)
    assert "the same command goes on" in design(problem="embankment.toml", status=130)
    assert (statuses(), waiting()) == ({1: "missed", 2: "failed"}, [])
    mine = read(RUNS).head(1).assign(strip_length_m=12.5, safety_factor=9)
    mine.to_csv("mine.csv", index=False)
    said = design("--runs", "mine.csv", problem="embankment.toml", status=3)
    assert "paper's site" in said
    assert (len(calls), calls[3]) == (5, calls[2])
    mine.assign(height_m=30).to_csv("mine.csv", index=False)
    with pytest.raises(ValueError, match="does not use height_m"):
        design("--runs", "mine.csv", problem="embankment.toml")


@pytest.mark.slow
def test_the_manuals_outside_route_ends_on_a_footing_that_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    CliRunner().invoke(app, ["design", "--examples", "."])
    change("footing.toml", "A pad", "<script>A pad")
    with monkeypatch.context() as quick:
        quick.setattr("gabp.cli.design._report", lambda *_: None)
        while "not finished" in design(problem="footing.toml"):
            subprocess.run([sys.executable, "footing_solver.py", NEXT], check=True)
    assert "is the cheapest that met every limit" in design("--check", problem="footing.toml")
    # The optimum, by SciPy's SLSQP on the formulas themselves for each number of bars.
    assert 1 <= read(RUNS).query("status == 'passed'")["cost"].min() / 1972 < 1.02
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert "What each limit costs" in page
    assert "Exercises" not in page
    assert "<script>A pad" not in page
