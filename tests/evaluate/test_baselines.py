import numpy as np
import pytest
from sklearn import dummy

from workings import DummyClassifier, DummyRegressor, datasets


@pytest.mark.parametrize("strategy", ["mean", "median"])
def test_the_regressor_agrees_with_scikit_learn(strategy):
    stones = datasets.load("diamonds_ten")
    X, y = stones.drop("price"), stones["price"]
    theirs = dummy.DummyRegressor(strategy=strategy).fit(X.to_pandas(), y).predict(X.to_pandas())
    np.testing.assert_allclose(DummyRegressor(strategy).fit(X, y).predict(X), theirs)


def test_the_majority_agrees_with_scikit_learn_despite_text_and_gaps():
    people = datasets.load("titanic")
    X, y = people.drop("class"), people["class"]
    ours, theirs = DummyClassifier().fit(X, y), dummy.DummyClassifier().fit(X.to_pandas(), y)
    assert ours.predict(X).tolist() == theirs.predict(X.to_pandas()).tolist()
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X.to_pandas()))


def test_a_tie_goes_to_the_class_that_sorts_first():
    assert DummyClassifier().fit([1, 2], ["b", "a"]).predict([1]).tolist() == ["a"]


def test_guesses_follow_the_shares_and_know_nothing_of_simulated_labels():
    people = datasets.make_screening(20_000, prevalence=0.3, sensitivity=1, specificity=1)
    X, y = people[["test"]], people["truth"]
    model = DummyClassifier("stratified").fit(X, y)
    assert np.mean(model.predict(X) == "sick") == pytest.approx(0.3, abs=0.02)
    assert model.score(X, y) == pytest.approx(0.3**2 + 0.7**2, abs=0.02)
    assert (model.predict(X) == model.predict(X)).all()
    assert (model.predict(X) != DummyClassifier("stratified", 1).fit(X, y).predict(X)).any()
    assert str(model).startswith("Guesses at random, with these probabilities: healthy 0.")


@pytest.mark.parametrize("kind", [DummyClassifier, DummyRegressor])
def test_an_unknown_strategy_is_refused(kind):
    with pytest.raises(ValueError, match="strategy must be one of"):
        kind("best").fit([1, 2], [0, 1])
