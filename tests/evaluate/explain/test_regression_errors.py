import numpy as np
import pytest
from numpy.testing import assert_allclose

from workings import LinearRegression, datasets, explain


def test_the_measures_of_the_ten_test_stones():
    train, test = datasets.load("line_train"), datasets.load("line_test")
    pair = test["price"], LinearRegression().fit(train[["size"]], train["price"]).predict(test)
    table = explain.r_squared(*pair)
    assert_allclose(list(table.footer["sum"].values()), [2761721.45, 37806648], atol=0.01, rtol=0)
    assert table.note.endswith("0.9270.")
    sizes = explain.error_sizes(*pair)
    assert sizes["absolute"].mean() == sizes.footer["mean"]["absolute"]
    assert sizes.footer["root"]["squared"] == pytest.approx(525.521, abs=1e-3)
    assert explain.residuals(*pair)["residual"][0] == pytest.approx(342 - 264, abs=0.5)


def test_r_squared_of_equal_values_is_undefined():
    assert "undefined (R² needs" in explain.r_squared(np.full(3, 0.1), [1, 2, 3]).note
