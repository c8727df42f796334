"""Worked tables of distances, votes and folds."""

import numpy as np
import pytest

from workings import (
    KFold,
    KNeighborsClassifier,
    LinearRegression,
    cross_validate,
    explain,
)


def test_folds_and_their_predictions():
    x, y = [1, 2, 3, 11, 12, 13], list("aaabbb")
    assert explain.folds(x, y, 3)["a"].tolist() == [1, 1, 1]
    assert explain.folds(range(1000), cv=2)["holds out"].tolist() == ["500 rows"] * 2
    results = cross_validate(KNeighborsClassifier(1), x, list("abaabb"), KFold(3, shuffle=False))
    table = explain.held_out_predictions(results)
    assert table["predicted"].tolist() == list("aabbaa")
    assert table.note == "1 of 6 are right."
    results = cross_validate(LinearRegression(), x, [1, 3, 2, 5, 4, 9], 3)
    total = explain.held_out_predictions(results).footer["sum"]["error²"]
    assert np.sqrt(total / 6) == pytest.approx(results.pooled["rmse"])
