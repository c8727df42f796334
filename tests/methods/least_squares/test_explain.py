import pandas as pd
import pytest
from numpy.testing import assert_allclose

from workings import LinearRegression, OneHotEncoder, Table, datasets, explain, make_pipeline


@pytest.mark.parametrize(
    ("name", "means", "sums"),
    [
        ("line_train", [1229, 3431], [3703690, 11624370]),
        ("line_exercise", [1253, 3422], [3251610, 10566940]),
    ],
)
def test_the_pencil_sums(name, means, sums):
    stones = datasets.load(name)
    table = explain.least_squares(stones[["size"]], stones[["price"]])
    assert list(table.footer["mean"].values()) == means
    assert list(table.footer["sum"].values()) == sums
    assert table["dx"].tolist() == (stones["size"] - means[0]).tolist()
    assert table["dy"].tolist() == (stones["price"] - means[1]).tolist()
    assert f"Slope = {sums[1]:,} / {sums[0]:,} = {sums[1] / sums[0]:.6g}." in table.note


def test_the_table_grows_without_giving_away_the_line():
    steps = ["means", "deviations", "squares", "products"]
    tables = [explain.least_squares([1, 2], [3, 5], up_to=step) for step in steps]
    assert [len(table.columns) for table in tables] == [2, 4, 5, 6]
    assert not any("Slope" in str(table) for table in tables)


def test_a_long_table_shows_its_ends_and_sums_every_row():
    diamonds = datasets.load("diamonds")
    table = explain.least_squares(diamonds[["carat"]], diamonds["price"])
    s_xx, s_xy = table.footer["sum"].values()
    assert s_xy / s_xx == pytest.approx(7756.4256, abs=1e-4)
    assert len(str(table).splitlines()) < 20


@pytest.mark.parametrize("name", ["dx", "dx²", "y", "<b>"])
def test_a_readers_column_name_replaces_nothing(name):
    table = explain.least_squares(pd.Series([1, 2, 6], name=name), [2, 4, 12])
    assert table[table.columns[0]].tolist() == [1, 2, 6]
    assert list(table.footer["sum"].values()) == [14, 28]
    assert "<b>" not in table._repr_html_()


def test_a_constant_feature_has_no_slope():
    assert "any slope fits" in explain.least_squares([0.1] * 3, [1, 2, 4]).note


def test_the_weights_solve_the_table_of_several_features():
    apartments = datasets.load("apartments")
    table = explain.least_squares(apartments.drop("rent"), apartments[["rent"]])
    weights = table.footer["weight"]
    assert_allclose(list(weights.values()), [1750, 6700 / 3, 900])
    assert_allclose(sum(table[name] * weight for name, weight in weights.items()), table["rent"])
    assert_allclose(table["rent"], [5200 / 3, 3350, 100 / 3])
    with pytest.raises(ValueError, match="a step for one feature"):
        explain.least_squares(apartments.drop("rent"), apartments["rent"], up_to="means")


def test_a_pipelines_prediction_adds_up():
    rows = Table({"size": [1, 2, 3, 4], "cut": list("abab")})
    model = make_pipeline(OneHotEncoder(), LinearRegression()).fit(rows, [2, 14, 6, 18])
    table = explain.linear_prediction(model, {"cut": "b", "size": 10})
    intercept, prediction = (row["product"] for row in table.footer.values())
    assert_allclose([table["product"].sum() + intercept, prediction], [30, 30])
