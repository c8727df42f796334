import pandas as pd
import pytest

from workings import (
    KNNImputer,
    NeuralNetworkRegressor,
    datasets,
    drop_duplicates,
    drop_missing,
    explain,
)

FRAME = pd.DataFrame({"a": [1.0, 2, 3], "b": [5.0, 3, 4]})


@pytest.mark.parametrize("form", [list, lambda row: dict(zip("ab", row, strict=True))])
def test_one_row_may_be_a_list_or_a_dictionary(form):
    network = NeuralNetworkRegressor(2, n_steps=5).fit(FRAME, [1, 2, 3])
    assert str(explain.network(network, form([1, 5]))) == str(explain.network(network, FRAME[:1]))
    assert "fill: 3." in explain.neighbor_fill(KNNImputer(1).fit(FRAME), form([2, None]), "b").note


@pytest.mark.parametrize("columns", [None, ["sex", "body_mass"]])
def test_the_dropped_rows_are_those_that_cleaning_removes(columns):
    birds = datasets.load("penguins")
    why = explain.dropped(birds, columns)["why"]
    for word, drop in ("gap", drop_missing), ("repeat", drop_duplicates):
        assert sum(word in reason for reason in why) == len(birds) - len(drop(birds, columns))
