import numpy as np
import pytest

from workings import RandomForestClassifier, RandomForestRegressor, cross_validate, datasets

VOTERS = datasets.make_voters(600)


def test_a_row_is_judged_by_the_trees_that_never_drew_it():
    X, y = VOTERS[["age"]][:30], VOTERS["distance"][:30]
    forest = RandomForestRegressor(3, oob_score=True).fit(X, y)
    trees = list(zip(forest.estimators_, forest.estimators_samples_, strict=True))
    for row in range(30):
        said = [tree.predict(X[[row]])[0] for tree, sample in trees if row not in sample]
        expected = np.mean(said) if said else np.nan
        assert forest.oob_prediction_[row] == pytest.approx(expected, nan_ok=True)
    assert np.isnan(forest.oob_prediction_).any()
    assert np.isfinite(forest.oob_score_)
    assert forest.predict(X).tolist() == RandomForestRegressor(3).fit(X, y).predict(X).tolist()


def test_the_score_is_close_to_cross_validation_and_far_from_the_training_score():
    X, y = VOTERS.drop("party"), VOTERS["party"]
    forest = RandomForestClassifier(40, oob_score=True).fit(X, y)
    held_out = cross_validate(forest, X, y).mean("accuracy")
    assert forest.oob_score_ == pytest.approx(held_out, abs=0.03)
    assert forest.score(X, y) > forest.oob_score_ + 0.1


def test_the_chapters_program_agrees_on_the_same_bags(program):
    plain = program("forest")
    X, y = [[age] for age in VOTERS["age"][:40]], VOTERS["distance"][:40]
    forest = RandomForestRegressor(5, oob_score=True).fit(X, y)
    bags = [bag.tolist() for bag in forest.estimators_samples_]
    says = [tree.predict(X) for tree in plain.grow_trees(X, y, bags)]
    judged = np.array([plain.out_of_bag(says, bags, row) for row in range(40)], dtype=float)
    assert forest.predict(X) == pytest.approx(plain.average_trees(says))
    assert forest.oob_prediction_ == pytest.approx(judged, nan_ok=True)
