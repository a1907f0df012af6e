from itertools import combinations

from gabp.cases.embankment.paper import INPUTS, OUTPUTS, numbered_runs
from gabp.cases.embankment.plan import orthogonal_array, planned_runs


def test_the_array_is_orthogonal_and_begins_with_table_4():
    array = orthogonal_array()
    assert array.loc[:10].equals(numbered_runs().loc[:10, INPUTS])
    assert not any(array.duplicated(list(pair)).any() for pair in combinations(INPUTS, 2))


def test_every_later_sample_changes_one_input_of_sample_25():
    runs = planned_runs()
    assert runs.index.to_list() == list(range(1, 69))
    assert ((runs.loc[26:, INPUTS] != runs.loc[25, INPUTS]).sum(axis=1) == 1).all()
    assert not runs.duplicated(INPUTS).any()


def test_only_the_21_printed_runs_have_outputs():
    known = planned_runs().dropna(subset=OUTPUTS)
    assert known["inputs_from"].to_list() == ["printed"] * 21
