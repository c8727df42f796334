import numpy as np
import pytest

from workings import (
    KNNImputer,
    OneHotEncoder,
    OrdinalEncoder,
    PolynomialFeatures,
    SimpleImputer,
    datasets,
    explain,
    unify_spellings,
)

DIRTY = datasets.load("diamonds_dirty")


def marks(table):
    return {
        name: np.flatnonzero(mask).tolist() for name, mask in table.marked.items() if mask.any()
    }


def test_changes_marks_what_changed_and_not_the_gaps_that_stay():
    assert marks(explain.changes(DIRTY, unify_spellings(DIRTY))) == {
        "cut": [9],
        "clarity": [1, 8, 11],
    }
    assert marks(explain.changes({"a": ["x"]}, {"a": [0], "b": [1]})) == {"a": [0], "b": [0]}


def test_fills_are_scored_against_the_truth():
    table = explain.fills(
        DIRTY, SimpleImputer().fit_transform(DIRTY), datasets.load("diamonds_dirty_truth")
    )
    assert table["row"].tolist() == [4, 4, 12, 12, 12]
    assert table["column"].tolist() == ["cut", "depth", "carat", "table", "y"]
    assert table["error"][0] == "wrong"
    assert table["error"][2] == pytest.approx(2.21 - 328 / 275)
    assert "No gap" in str(explain.fills(DIRTY, DIRTY))


@pytest.mark.parametrize("form", [lambda table: table, np.array])
def test_the_marked_neighbors_give_the_imputers_fill(form):
    numbers = DIRTY.drop("cut", "color", "clarity")
    imputer = KNNImputer(3).fit(form(numbers))
    table = explain.neighbor_fill(imputer, form(numbers[11]), 0)
    *parts, distance, lent = np.array(table).T[1:]
    assert distance == pytest.approx(np.sqrt(np.nanmean(np.square(parts), axis=0)))
    assert marks(table) == {table.columns[-1]: [0, 1, 2]}
    assert lent[:3].mean() == pytest.approx(np.array(imputer.transform(form(numbers)))[11, 0])


def test_neighbor_fill_of_text_of_a_blank_row_and_of_no_gap():
    imputer = KNNImputer(1).fit(DIRTY)
    cut = imputer.transform(DIRTY)["cut"][3]
    assert f"fill: {cut!r}" in str(explain.neighbor_fill(imputer, DIRTY[3], "cut"))
    assert "No row can" in str(explain.neighbor_fill(imputer, dict.fromkeys(DIRTY, [None]), "y"))
    with pytest.raises(ValueError, match="one row with a gap"):
        explain.neighbor_fill(imputer, DIRTY[0], "carat")


def test_encoding_puts_codes_beside_their_source():
    X = [["b", 2], ["a", 3]]
    for step, columns, first in [
        (OneHotEncoder(), ["x1", "x1=a", "x1=b"], ["b", 0, 1]),
        (OrdinalEncoder({0: ["a", "b"]}), ["x1", "x1 code"], ["b", 1]),
        (PolynomialFeatures(), ["x2", "x2^2"], [2, 4]),
    ]:
        table = explain.encoding(step.fit(X), X)
        assert (table.columns, np.array(table)[0].tolist()) == (columns, first)


def test_a_long_table_of_z_scores_sums_over_all_rows():
    prices = datasets.load("diamonds")[["price"]]
    table = explain.z_scores(prices)
    assert table.footer["sum"]["squared"] == pytest.approx(table["squared"].sum())
    assert table.footer["mean"]["price"] == pytest.approx(prices["price"].mean())
    assert table["z"] == pytest.approx(table["- mean"] / prices["price"].std())
    assert len(str(table).splitlines()) < 20


@pytest.mark.parametrize("work", [explain.z_scores, explain.min_max])
@pytest.mark.parametrize("name", ["z", "scaled", "squared"])
def test_scaling_tables_cope_with_constants_gaps_and_their_own_names(work, name):
    table = work({name: [0.1, None, 0.1]})
    assert np.array(table)[0].tolist() == [0.1] + [0] * (len(table.columns) - 1)
    assert "constant" in table.note


def test_the_products_average_to_the_correlation():
    table = explain.correlation(DIRTY[["carat"]], DIRTY[["price"]])
    expected = np.corrcoef(DIRTY["carat"][:11], DIRTY["price"][:11])[0, 1]
    assert table["product"].mean() == pytest.approx(expected)
    assert table.footer["mean"]["product"] == pytest.approx(expected)
    assert "does not vary" in str(explain.correlation([1, 1], [2, 3]))


def test_a_tie_among_lenders_is_shown_and_goes_to_the_earlier_row():
    imputer = KNNImputer(1).fit({"x": [0.5, 0.1, 0.9], "carat": [1, 2, 3]})
    steps = explain.neighbor_fill(imputer, {"x": [0.3], "carat": [None]}, "carat")
    assert steps["row"].tolist() == [1, 2, 3]
    assert "the fill: 1. Rows 1 and 2 are equally far away." in steps.note
