"""Worked tables of distances, votes and folds."""

import numpy as np
import pandas as pd
import pytest

from workings import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    LinearRegression,
    StandardScaler,
    Table,
    explain,
    make_pipeline,
)

X, Y = Table({"a": [3, 0, 6], "b": [4, 2, 8]}), ["p", "q", "p"]
ORIGINS = [
    [0, 0],
    [[0, 0]],
    {"b": 0, "a": 0},
    Table({"b": [0], "extra": ["x"], "a": [0]}),
    pd.Series({"a": 0, "b": 0}, name=7),
]


@pytest.mark.parametrize("row", ORIGINS)
def test_distances_neighbors_and_the_weighted_vote(row):
    table = explain.distances(X, row, Y)
    assert table["b gap²"].tolist() == [16, 4, 64]
    assert table["distance"].tolist() == [5, 2, 10]
    assert table.best.tolist() == [False, True, False]

    model = KNeighborsClassifier(3, weights="distance").fit(X, Y)
    near = explain.neighbors(model, row)
    assert near["row"].tolist() == [2, 1, 3]
    assert near["say"].tolist() == [0.5, 0.2, 0.1]
    vote = explain.vote(model, row)
    assert vote["share"] == pytest.approx([3 / 8, 5 / 8])
    assert vote["class"][vote.best].tolist() == ["q"]


def test_a_row_is_matched_by_name():
    assert explain.distances(X, {"b": 4, "a": 3})["distance"][0] == 0


def test_a_pipeline_shows_scaled_values_and_a_column_may_share_a_name():
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(1))
    table = explain.neighbors(model.fit({"distance": [0, 2]}, [5, 7]), {"distance": 10})
    assert (table["distance (1)"][0], table["distance"][0]) == (1, 8)
    assert "Predicts 7" in str(table)


def test_a_long_table_is_shortened_but_keeps_its_nearest_row():
    lines = str(explain.distances(np.arange(100_000), 50_000)).splitlines()
    assert len(lines) < 20
    assert any(line.startswith(" 50001") and line.endswith("best") for line in lines)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explain.distances(X, [1, 2, 3]), "one value for each"),
        (lambda: explain.distances(X, X), "Expected one row"),
        (lambda: explain.distances(X, {"a": 1}), "no column named 'b'"),
        (lambda: explain.neighbors(KNeighborsClassifier(), [1]), "not learned"),
        (lambda: explain.neighbors(LinearRegression(), [1]), "Neighbors"),
        (lambda: explain.vote(KNeighborsRegressor(1).fit([1], [1]), [1]), "mean, not a vote"),
        (lambda: explain.held_out_predictions(X), "cross_validate"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_tables_follow_the_metric():
    """By Manhattan distance rows 1 and 2 tie, and in a straight line rows 2 and 3 do."""
    rows, labels = {"a": [7, 3, 5], "b": [0, 4, 0]}, ["p", "q", "p"]
    table = explain.distances(rows, [0, 0], metric="manhattan")
    assert (table["distance"].tolist(), table.best.tolist()) == ([7, 7, 5], [False, False, True])
    assert "equally" not in table.note
    model = KNeighborsClassifier(2, metric="manhattan").fit(rows, labels)
    assert explain.neighbors(model, [0, 0]).arithmetic(1, "distance") == "|7 - 0| + |0 - 0| = 7"
    for show in (explain.neighbors, explain.vote):
        assert "Rows 1 and 2 are equally far away" in show(model, [0, 0]).note
    with pytest.raises(ValueError, match="metric must be"):
        explain.distances(rows, [0, 0], metric="cosine")
