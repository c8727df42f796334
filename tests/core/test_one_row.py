import pandas as pd
import pytest

from workings import (
    KNNImputer,
    NeuralNetworkRegressor,
    explain,
)

FRAME = pd.DataFrame({"a": [1.0, 2, 3], "b": [5.0, 3, 4]})


@pytest.mark.parametrize("form", [list, lambda row: dict(zip("ab", row, strict=True))])
def test_one_row_may_be_a_list_or_a_dictionary(form):
    network = NeuralNetworkRegressor(2, n_steps=5).fit(FRAME, [1, 2, 3])
    assert str(explain.network(network, form([1, 5]))) == str(explain.network(network, FRAME[:1]))
    assert "fill: 3." in explain.neighbor_fill(KNNImputer(1).fit(FRAME), form([2, None]), "b").note
