"""What a pandas user tries either works or says what to write instead."""

import numpy as np
import pandas as pd
import pytest

from workings import LinearRegression, Table, correlation, cross_validate, train_test_split


@pytest.fixture
def table():
    return Table({"a": [1, 2, 3], "b": [4, 5, 7], "c": ["x", "y", "x"]})


def test_names_may_come_in_any_kind_of_list(table):
    assert table.drop(["a", "b"]).columns == ["c"]
    for names in np.array(["c", "a"]), pd.Index(["c", "a"]):
        assert table[names].columns == ["c", "a"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("a", r"table\['a'\]"), ("dropna", "drop_missing"), ("groupby", "to_pandas")],
)
def test_a_missing_attribute_says_what_to_write(table, name, advice):
    with pytest.raises(AttributeError, match=advice):
        getattr(table, name)


@pytest.mark.parametrize("key", [3, 1.5, None, [True, False], {"a"}, slice("a", "b")])
def test_rows_that_are_not_there_are_explained(table, key):
    with pytest.raises(ValueError, match="a table of 3 rows"):
        table[key]


def test_assigning_to_a_mask_makes_no_column(table):
    with pytest.raises(ValueError, match="one column at a time"):
        table[table["a"] > 1] = [0, 0, 0]
    assert table.columns == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("rows", "advice"), [({"a": 1}, "square brackets"), ([{"a": 1}], "a list for each column")]
)
def test_rows_as_dictionaries_are_explained(table, rows, advice):
    with pytest.raises(ValueError, match=advice):
        LinearRegression().fit(table[["a"]], table["b"]).predict(rows)


def test_a_dictionary_of_one_column_is_that_column():
    assert correlation({"a": [1, 2, 3]}, {"b": [6, 4, 2]}) == pytest.approx(-1)


@pytest.mark.parametrize(
    "use",
    [
        LinearRegression().fit,
        LinearRegression().fit([1, 2], [2, 4]).score,
        train_test_split,
        lambda X, y: cross_validate(LinearRegression(), X, y, cv=2),
    ],
)
def test_features_sorted_apart_from_their_labels_are_refused_and_each_fix_works(use):
    frame = pd.DataFrame({"x": [3, 1, 2, 5], "y": [6, 2, 4, 10]})
    X, y = frame[["x"]].sort_values("x"), frame["y"]
    with pytest.raises(ValueError, match="different orders"):
        use(X, y)
    for labels in y.loc[X.index], y.to_numpy(), y.set_axis(list("abcd")):
        use(X, labels)
