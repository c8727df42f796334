import numpy as np
from numpy.testing import assert_allclose

from workings import plots


def trend(residuals, predicted):
    return plots.residuals(np.add(predicted, residuals), predicted, trend=True).lines[-1]


def test_the_trend_joins_the_mean_residuals_of_equal_slices():
    line = trend([9, 1, 1, 1, 1, -2, -2, -2], [8, 1, 2, 3, 4, 5, 6, 7])
    assert_allclose(line.get_xydata(), [[2.5, 1], [6.5, 0.75]])


def test_equal_predictions_show_no_trend_from_the_order_of_the_rows():
    assert_allclose(trend(np.arange(100), np.full(100, 7)).get_xydata(), [[7, 49.5]])


def test_one_row_is_its_own_trend():
    assert_allclose(trend([2], [5]).get_xydata(), [[5, 2]])
