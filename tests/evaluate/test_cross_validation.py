"""Cross-validation, repeated splits, and choosing by them."""

import pickle

import numpy as np
import pytest
from sklearn import compose, linear_model, metrics, pipeline, preprocessing
from sklearn import model_selection as peer

from workings import (
    DecisionTreeClassifier,
    DummyClassifier,
    KFold,
    KNeighborsClassifier,
    KNeighborsRegressor,
    LinearRegression,
    LinePerClassClassifier,
    LogisticRegression,
    OneHotEncoder,
    ShuffleSplit,
    SimpleImputer,
    StandardScaler,
    StratifiedKFold,
    choose_setting,
    compare_models,
    cross_validate,
    datasets,
    make_pipeline,
    repeated_splits,
)

SORTED = [1, 2, 3, 11, 12, 13, 21, 22, 23], list("aaabbbccc")


@pytest.fixture(scope="module")
def runners():
    table = datasets.load("runners")[::12]
    return table[["age", "minutes"]], table["sex"]


def test_a_file_sorted_by_class():
    model = KNeighborsClassifier(1)
    assert cross_validate(model, *SORTED, cv=3)["accuracy"].tolist() == [1, 1, 1]
    assert cross_validate(model, *SORTED, KFold(3, shuffle=False))["accuracy"].tolist() == [0, 0, 0]
    assert str(model).endswith("not fitted yet")


def test_r2_on_folds_of_one_row_is_undefined_but_can_be_pooled():
    results = cross_validate(LinearRegression(), [1, 2, 3, 4], [1, 3, 2, 5], cv=4)
    assert np.isnan(results["r2"]).all()
    assert results.pooled["r2"] == pytest.approx(-0.0132815, abs=1e-7)
    assert results.predictions["truth"].tolist() == [1, 3, 2, 5]
    for words in ("undefined", "folds 1, 2, 3 and 4", "pooled"):
        assert words in str(results)


def test_a_fold_of_one_class_is_named_and_does_not_count_as_zero():
    y = [0, 1, 0, 1, 0, 1, 1, 1, 1]
    results = cross_validate(LogisticRegression(), np.array(y), y, KFold(3, shuffle=False))
    np.testing.assert_array_equal(results["auroc"], [1, 1, np.nan])
    assert results.mean("auroc").reason.endswith("in fold 3")
    assert "in fold 3" in results._repr_html_()


def test_a_pipeline_learns_from_training_rows_alone():
    seen = []

    class Spy(LinearRegression):
        def predict(self, X):
            seen.extend(np.ravel(X))
            return super().predict(X)

    cross_validate(make_pipeline(StandardScaler(), Spy()), [0, 2, 10], [0, 1, 2], KFold(3, False))
    assert seen[-1] == pytest.approx(9)


def test_class_measures_agree_with_scikit_learn(runners):
    X, y = runners
    ours = cross_validate(LogisticRegression(), X, y, positive="female")
    scoring = {
        "accuracy": "accuracy",
        "sensitivity": "recall",
        "specificity": metrics.make_scorer(metrics.recall_score, pos_label=False),
        "precision": "precision",
        "npv": metrics.make_scorer(metrics.precision_score, pos_label=False),
        "f1": "f1",
        "auroc": "roc_auc",
    }
    theirs = peer.cross_validate(
        linear_model.LogisticRegression(tol=1e-10),
        np.asarray(X),
        y == "female",
        cv=list(StratifiedKFold().split(X, y)),
        scoring=scoring,
        return_estimator=True,
    )
    assert ours.measures == list(scoring)
    for name in scoring:
        np.testing.assert_allclose(ours[name], theirs[f"test_{name}"])
        assert ours.spread(name) == pytest.approx(theirs[f"test_{name}"].std())
    weights = [-model.coef_[0, 0] for model in theirs["estimator"]]
    np.testing.assert_allclose(ours.weights["age"], weights, rtol=1e-4)


def test_number_measures_and_predictions_agree_with_scikit_learn(runners):
    X, y = np.c_[runners[0]["age"]], runners[0]["minutes"]
    ours, model = cross_validate(LinearRegression(), X, y), linear_model.LinearRegression()
    scoring = {"r2": "r2", "rmse": "neg_root_mean_squared_error", "mae": "neg_mean_absolute_error"}
    theirs = peer.cross_validate(model, X, y, cv=KFold(), scoring=scoring)
    for name in scoring:
        np.testing.assert_allclose(np.abs(ours[name]), np.abs(theirs[f"test_{name}"]))
    expected = peer.cross_val_predict(model, X, y, cv=KFold())
    np.testing.assert_allclose(ours.predictions["predicted"], expected)


def test_scikit_learn_s_models_and_splitters_get_the_frame_as_it_came(runners):
    picker = compose.make_column_transformer((preprocessing.StandardScaler(), ["minutes"]))
    model = pipeline.make_pipeline(picker, linear_model.LogisticRegression())
    X, y, cv = runners[0].to_pandas(), runners[1], peer.StratifiedKFold(3)
    expected = peer.cross_val_score(model, X, y, cv=cv, scoring="roc_auc")
    np.testing.assert_allclose(cross_validate(model, X, y, cv)["auroc"], expected)


def test_a_mixed_table_with_gaps_and_a_category_that_training_rows_lack():
    penguins = datasets.load("penguins")
    penguins["island"][0] = "Elsewhere"
    model = make_pipeline(SimpleImputer(), OneHotEncoder(), StandardScaler(), LogisticRegression())
    results = cross_validate(model, penguins.drop("species"), penguins["species"])
    assert results.measures == ["accuracy"]
    assert results.mean("accuracy") > 0.97
    assert np.isnan(results.weights["island=Elsewhere (Adelie)"]).sum() == 1
    assert not np.isnan(results.weight_summary()["mean"]).any()


def test_a_positive_class_among_three_that_one_training_part_lacks():
    results = cross_validate(KNeighborsClassifier(1), *SORTED, KFold(3, False), positive="a")
    assert results.predictions["probability"].tolist() == [0, 0, 0, 1, 1, 0, 0, 0, 0]
    assert results.pooled["sensitivity"] == 0


def test_thresholds_count_and_probabilities_are_optional(runners):
    strict = cross_validate(
        LogisticRegression(threshold=0.8, positive="male"), *runners, positive="male"
    )
    assert strict.mean("sensitivity") < 0.4
    assert "auroc" not in cross_validate(LinePerClassClassifier(), *runners).measures


def test_repeated_splits(runners):
    results = repeated_splits(LogisticRegression(), *runners, n_splits=4, test_size=50)
    assert results.by_split("accuracy")["rows"].tolist() == [50] * 4
    for at, (train, test) in enumerate(ShuffleSplit(4, 50).split(runners[0])):
        model = LogisticRegression().fit(runners[0][train], runners[1][train])
        assert results["accuracy"][at] == model.score(runners[0][test], runners[1][test])
        assert results.weights["intercept"][at] == model.intercept_[0]
    assert str(pickle.loads(pickle.dumps(results))) == str(results)


@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_one_search_for_all_k_equals_a_search_for_each(runners, weights):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(weights=weights))
    choice = choose_setting(model, "n_neighbors", np.array([8, 1, 21]), *runners, positive="male")
    for k in (8, 1, 21):
        alone = make_pipeline(StandardScaler(), KNeighborsClassifier(k, weights))
        assert np.array_equal(
            choice[k]["f1"], cross_validate(alone, *runners, positive="male")["f1"]
        )
    assert choice.best == choice.candidates[choice.means.argmax()]
    assert choice.best_model[-1].n_neighbors == choice.best
    assert len(choice.best_model[-1].rows_) == len(runners[1])


@pytest.mark.parametrize(("measure", "scoring"), [(None, "accuracy"), ("auroc", "roc_auc")])
def test_choosing_agrees_with_a_grid_search(runners, measure, scoring):
    X, y, depths = np.asarray(runners[0]), runners[1], [1, 3, None]
    ours = choose_setting(DecisionTreeClassifier(), "max_depth", depths, X, y, measure=measure)
    grid, cv = {"max_depth": depths}, StratifiedKFold()
    theirs = peer.GridSearchCV(DecisionTreeClassifier(), grid, cv=cv, scoring=scoring).fit(X, y)
    np.testing.assert_allclose(ours.means, theirs.cv_results_["mean_test_score"])
    assert ours.best == theirs.best_params_["max_depth"]
    assert "None" in str(ours)


@pytest.mark.parametrize(("cv", "measure"), [(5, "mae"), (5, "rmse"), (5, None), (20, None)])
def test_the_lowest_error_wins(cv, measure):
    x = range(20)
    assert (
        choose_setting(KNeighborsRegressor(), "n_neighbors", [15, 2], x, x, cv, measure).best == 2
    )


def test_models_meet_the_same_folds_even_without_a_seed_and_a_tie_goes_to_the_first(runners):
    models = {"guess": DummyClassifier(), "one": LogisticRegression(), "twin": LogisticRegression()}
    result = compare_models(models, *runners, cv=KFold(random_state=None))
    assert np.array_equal(result["one"]["auroc"], result["twin"]["auroc"])
    assert result.best == "one"
    assert result.summary("auroc").columns == [
        "model",
        "accuracy",
        "sd",
        "- best",
        "error bar",
        "auroc",
    ]


LINE, NEAR, X6, Y6 = LinearRegression(), KNeighborsClassifier(1), range(6), list("aaabbb")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cross_validate(LINE, [1, 2, 3, 4, None, 6], X6, 2), "first in row 5"),
        (lambda: cross_validate(LINE, X6, Y6), "holds text"),
        (lambda: cross_validate(LINE, X6, [1, 2]), "lengths differ"),
        (lambda: cross_validate(LINE, 3, X6), "table of rows"),
        (lambda: cross_validate(LINE, X6, X6, cv=0.2), "number of folds"),
        (lambda: cross_validate(LINE, X6, X6, positive=1), "regressor"),
        (lambda: cross_validate(LINE, X6, X6)["accuracy"], "'r2', 'rmse' and 'mae'"),
        (lambda: cross_validate(LinearRegression, X6, X6), "parentheses"),
        (lambda: cross_validate(StandardScaler(), X6, X6), "must end in a model"),
        (lambda: cross_validate(NEAR, X6, Y6, 2, positive="z"), "'z'"),
        (lambda: cross_validate(NEAR, X6, Y6, KFold(2, False)), "In fold 1.*one class"),
        (lambda: cross_validate(NEAR, X6, Y6, 2).weight_summary(), "no weights"),
        (lambda: repeated_splits(NEAR, X6, Y6, stratify=Y6), "True or False"),
        (lambda: compare_models([LINE], X6, X6), "dictionary"),
        (lambda: compare_models({"a": LINE, "b": NEAR}, X6, X6), "one kind at a time"),
        (lambda: choose_setting(NEAR, "k", [1], X6, Y6), "no setting named 'k'"),
        (lambda: choose_setting(NEAR, "n_neighbors", 3, X6, Y6), "must list"),
        (lambda: choose_setting(NEAR, "n_neighbors", [1, 4], X6, Y6, 2), "only 3 training rows"),
        (lambda: choose_setting(NEAR, "n_neighbors", [1], X6, Y6, 2, "r2"), "'accuracy'"),
        (lambda: choose_setting(NEAR, "n_neighbors", [1], X6, Y6, 6, "auroc"), "Nothing can be"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


class LastLabel:
    """A reader's own model, which inherits nothing and returns nothing from `fit`."""

    def fit(self, X, y):
        self.label = y[-1]

    def predict(self, X):
        return [self.label] * len(X)


def test_a_readers_own_class_is_cross_validated():
    folds = KFold(2, shuffle=False)
    results = cross_validate(LastLabel(), range(4), list("abbb"), folds)
    assert results["accuracy"].tolist() == [0.5, 1]
    assert cross_validate(LastLabel(), range(4), [1.5, 2.5, 3.5, 4.5], folds).mean("mae") == 2
