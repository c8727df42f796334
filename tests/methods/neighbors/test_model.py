"""Votes and means of neighbors, on awkward input and against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import neighbors as peer

from workings import KNeighborsClassifier, KNeighborsRegressor, datasets, train_test_split
from workings.core import distances


@pytest.mark.parametrize("labels", [["b", "a"], ["a", "b"], [1, 0]])
def test_a_tied_vote_goes_to_the_nearest_neighbor(labels):
    model = KNeighborsClassifier(2).fit([1, 4], labels)
    assert model.predict_proba([2]).tolist() == [[0.5, 0.5]]
    assert model.predict([2, 3]).tolist() == labels


def test_only_tied_classes_take_part_in_breaking_a_tie():
    model = KNeighborsClassifier(5).fit([1, 2, 3, 4, 5], list("acbbc"))
    assert model.predict([0]).tolist() == ["c"]


def test_a_weighted_tie_survives_rounding():
    for x in ([6, 10, 15], [30, 40, 120], [14, 21, 42], [33, 44, 132], [35, 60, 84]):
        model = KNeighborsClassifier(3, weights="distance").fit(x, list("baa"))
        assert model.predict([0]).tolist() == ["b"]


def test_equal_distances_go_to_the_earlier_row():
    assert KNeighborsClassifier(1).fit([2, 6], ["a", "b"]).predict([4]).tolist() == ["a"]
    assert KNeighborsClassifier(1).fit([6, 2], ["b", "a"]).predict([4]).tolist() == ["b"]
    assert KNeighborsRegressor(2).fit([3, 5, 3, 5], [1, 2, 40, 80]).predict([4]).tolist() == [1.5]


def test_a_large_offset_loses_nothing():
    t = 1.7e9
    model = KNeighborsClassifier(1).fit([t, t + 5], ["a", "b"])
    assert model.predict([t + 4]).tolist() == ["b"]
    assert model.kneighbors([t + 4], 2)[0].tolist() == [[1, 4]]


def test_whole_numbers_do_not_wrap():
    x = np.array([0, 200], dtype=np.uint8)
    assert KNeighborsRegressor(2).fit(x, x).kneighbors(x[:1])[0].tolist() == [[0, 200]]


def test_exact_matches_alone_have_a_say():
    model = KNeighborsRegressor(3, weights="distance").fit([1, 1, 2], [10, 20, 99])
    assert model.predict([1]).tolist() == [15]
    assert model.predict([0]) == pytest.approx((10 + 20 + 99 / 2) / 2.5)


def test_later_changes_to_the_input_do_not_reach_the_model():
    X, y = np.array([[1.0], [5.0]]), np.array([10.0, 50.0])
    model = KNeighborsRegressor(1).fit(X, y)
    X[0], y[0] = 100, 0
    assert model.predict([1]).tolist() == [10]


def test_queries_in_several_blocks(monkeypatch):
    model = KNeighborsClassifier(3).fit(range(30), np.arange(30) % 4)
    expected = model.predict(range(30)), model.predict_proba(range(30))
    monkeypatch.setattr(distances, "MOST_CELLS", 50)
    assert np.array_equal(model.predict(range(30)), expected[0])
    assert np.array_equal(model.predict_proba(range(30)), expected[1])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_neighbors": 4}, "only 3 training rows"),
        ({"n_neighbors": 0}, "whole number"),
        ({"n_neighbors": 1.5}, "whole number"),
        ({"weights": "far"}, "'uniform' and 'distance'"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        KNeighborsRegressor(**settings).fit([1, 2, 3], [1, 2, 3])


@given(
    st.integers(20, 400),
    st.integers(1, 8),
    st.integers(1, 15),
    st.sampled_from(["uniform", "distance"]),
)
def test_agrees_with_scikit_learn(n_rows, n_columns, k, weights):
    random = np.random.default_rng(n_rows)
    X, queries = random.normal(size=(2, n_rows, n_columns))
    classes, numbers = np.arange(n_rows) % 3, random.normal(size=n_rows)
    ours = KNeighborsClassifier(k, weights).fit(X, classes)
    theirs = peer.KNeighborsClassifier(k, weights=weights).fit(X, classes)
    shares = theirs.predict_proba(queries)
    np.testing.assert_allclose(ours.predict_proba(queries), shares, atol=1e-7)
    is_clear = (shares == shares.max(axis=1, keepdims=True)).sum(axis=1) == 1
    assert np.array_equal(ours.predict(queries)[is_clear], theirs.predict(queries)[is_clear])
    np.testing.assert_allclose(
        KNeighborsRegressor(k, weights).fit(X, numbers).predict(queries),
        peer.KNeighborsRegressor(k, weights=weights).fit(X, numbers).predict(queries),
        atol=1e-7,
    )


def test_agrees_with_scikit_learn_on_the_runners():
    runners = datasets.load("runners")
    X = np.asarray(runners[["age", "minutes"]], dtype=float)
    X, queries, y, _ = train_test_split(X, runners["sex"])
    ours, theirs = KNeighborsClassifier(9).fit(X, y), peer.KNeighborsClassifier(9).fit(X, y)
    distances = ours.kneighbors(queries, 10)[0]
    np.testing.assert_allclose(distances, theirs.kneighbors(queries, 10)[0], atol=1e-9)
    is_clear = distances[:, 9] - distances[:, 8] > 1e-9
    assert is_clear.mean() > 0.8
    assert np.array_equal(ours.predict(queries)[is_clear], theirs.predict(queries)[is_clear])


@pytest.mark.parametrize("k", [1, 2, 4, 9])
def test_predictions_match_the_chapters_program(program, k):
    """Small whole numbers, so that both distances and votes often tie."""
    plain, random = program("neighbors"), np.random.default_rng(k)
    rows, new = random.integers(0, 6, (2, 60, 3)).tolist()
    labels = random.choice(list("abc"), 60).tolist()
    expected = [plain.winner(plain.nearest_labels(rows, labels, row, k)) for row in new]
    assert KNeighborsClassifier(k).fit(rows, labels).predict(new).tolist() == expected
