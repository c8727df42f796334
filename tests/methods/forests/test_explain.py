import pytest

from workings import (
    RandomForestClassifier,
    RandomForestRegressor,
    StandardScaler,
    datasets,
    explain,
    make_pipeline,
)

STONES = datasets.load("tree_train")
X, CUT = STONES[["carat", "price"]], STONES["cut"]


def test_forest_votes_average_to_the_prediction():
    model = make_pipeline(StandardScaler(), RandomForestRegressor(30)).fit(X[["carat"]], X["price"])
    assert explain.forest_votes(model, X[[3]])["prediction"].mean() == model.predict(X[[3]])[0]


@pytest.mark.parametrize("n_trees", [3, 30])
def test_the_out_of_bag_error_of_classes_is_one_minus_the_score(n_trees):
    model = RandomForestClassifier(n_trees, oob_score=True).fit(X, CUT)
    table = explain.out_of_bag(model, X, CUT)
    assert table.value("mean", "error") == pytest.approx(1 - model.oob_score_)


def test_a_number_is_predicted_by_the_judges_that_the_table_names():
    rows, y = X[["carat"]], X["price"]
    model = RandomForestRegressor(3, oob_score=True).fit(rows, y)
    table, errors = explain.out_of_bag(model, rows, y), []
    for row, judges in enumerate(table["judges"]):
        names = [f"T{at + 1}" for at, bag in enumerate(model.estimators_samples_) if row not in bag]
        assert judges == (" ".join(names) or "none")
        if names:
            errors.append(abs(y[row] - sum(table[name][row] for name in names) / len(names)))
    assert len(errors) < len(y)
    assert table.value("mean", "error") == pytest.approx(sum(errors) / len(errors))
    assert table.pencil_faults() == []


def test_out_of_bag_needs_the_bags_and_the_training_rows():
    with pytest.raises(ValueError, match="oob_score=True"):
        explain.out_of_bag(RandomForestClassifier(5).fit(X, CUT), X, CUT)
    model = RandomForestClassifier(5, oob_score=True).fit(X, CUT)
    for rows in (slice(5), slice(None, None, -1)):
        with pytest.raises(ValueError, match="not the 10 rows that this forest learned from"):
            explain.out_of_bag(model, X[rows], CUT[rows])
