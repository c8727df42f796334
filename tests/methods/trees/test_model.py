from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import tree as sklearn_tree

from workings import DecisionTreeClassifier, DecisionTreeRegressor, datasets, entropy, gini
from workings.methods.trees import sweep as tree_sweep

FEATURES = ["carat", "price"]


def exact_impurity(labels, numeric):
    n = len(labels)
    if numeric:
        return Fraction(sum(v * v for v in labels), n) - Fraction(sum(labels), n) ** 2
    return 1 - sum(Fraction(labels.count(v), n) ** 2 for v in set(labels))


def slow_tree(rows, labels, numeric, depth, leaf):
    """The tree by its definition, in exact fractions: a size, or (column, value, no, yes)."""
    best, lowest = None, None
    for column in range(len(rows[0])) if depth and len(set(labels)) > 1 else ():
        for value in sorted({row[column] for row in rows}):
            no = [at for at, row in enumerate(rows) if row[column] < value]
            yes = [at for at, row in enumerate(rows) if row[column] >= value]
            if min(len(no), len(yes)) >= leaf:
                sides = [[labels[at] for at in side] for side in (no, yes)]
                after = sum(len(side) * exact_impurity(side, numeric) for side in sides)
                if best is None or after < lowest:
                    best, lowest = (column, value, no, yes), after
    if best is None:
        return len(rows)
    children = [
        slow_tree([rows[at] for at in side], [labels[at] for at in side], numeric, depth - 1, leaf)
        for side in best[2:]
    ]
    return (*best[:2], *children)


def nested(tree, node=0):
    if tree.column[node] < 0:
        return tree.size[node]
    children = [nested(tree, child) for child in tree.children[node]]
    return (tree.column[node], tree.value[node], *children)


def test_the_ten_diamonds_give_the_tree_worked_by_hand():
    train, test = datasets.load("tree_train"), datasets.load("tree_test")
    model = DecisionTreeClassifier().fit(train[FEATURES], train["cut"])
    assert nested(model.tree_) == (0, 1.13, (0, 0.76, (0, 0.39, 1, 2), 3), 4)
    assert model.tree_.gain[model.tree_.column >= 0] == pytest.approx([16 / 75, 2 / 9, 4 / 9])
    assert (model.get_depth(), model.get_n_leaves()) == (3, 4)
    assert model.score(train[FEATURES], train["cut"]) == 1
    for rows, accuracy in [(test, 0.8), (datasets.load("given_predictions"), 0.9)]:
        assert "".join(cut[0] for cut in model.predict(rows)) == "OPPOOOPPPP"
        assert model.score(rows, rows["cut"]) == accuracy


def test_with_price_first_ties_go_to_price():
    train, test = datasets.load("tree_train"), datasets.load("tree_test")
    model = DecisionTreeClassifier().fit(train[["price", "carat"]], train["cut"])
    assert "".join(cut[0] for cut in model.predict(test)) == "OPPOOOOPPP"


def test_gini_and_entropy_differ():
    assert gini([4, 6]) == pytest.approx(0.48)
    assert entropy([4, 6]) == pytest.approx(0.9710, abs=1e-4)


@pytest.mark.parametrize("batch", [7, tree_sweep.BATCH])
@pytest.mark.parametrize("numeric", [False, True])
@given(seed=st.integers(0, 10**6), depth=st.sampled_from([1, 3, 99]), leaf=st.integers(1, 3))
def test_equals_the_slow_definition_with_every_tie(batch, numeric, seed, depth, leaf):
    random = np.random.default_rng(seed)
    n = random.integers(2, 32)
    rows = random.integers(random.choice([2, 5, 100]), size=(n, random.integers(1, 4))).tolist()
    labels = [0, 1, *random.integers(random.choice([2, 7]), size=n - 2).tolist()]
    model = (DecisionTreeRegressor if numeric else DecisionTreeClassifier)(depth, leaf)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tree_sweep, "BATCH", batch)
        model.fit(rows, labels)
    assert nested(model.tree_) == slow_tree(rows, labels, numeric, depth, leaf)


@pytest.mark.parametrize(
    "settings",
    [
        {"max_depth": 4},
        {"max_depth": 4, "criterion": "entropy"},
        {"min_samples_leaf": 900},
        {"min_impurity_decrease": 0.001},
    ],
)
def test_classes_agree_with_scikit_learn_on_diamonds(settings):
    diamonds = datasets.load("diamonds")[::2]
    X, y = np.array(diamonds[["depth", "table", "price"]]), diamonds["cut"]
    ours = DecisionTreeClassifier(**settings).fit(X, y)
    theirs = sklearn_tree.DecisionTreeClassifier(random_state=0, **settings).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))
    assert ours.feature_importances_ == pytest.approx(theirs.feature_importances_)


@pytest.mark.parametrize("settings", [{"max_depth": 4}, {"min_impurity_decrease": 5000.0}])
def test_numbers_agree_with_scikit_learn_on_diamonds(settings):
    diamonds = datasets.load("diamonds")[::2]
    X, y = np.array(diamonds[["carat", "depth", "table"]]), diamonds["price"]
    ours = DecisionTreeRegressor(**settings).fit(X, y)
    theirs = sklearn_tree.DecisionTreeRegressor(random_state=0, **settings).fit(X, y)
    np.testing.assert_allclose(ours.predict(X), theirs.predict(X))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


def test_carat_and_price_say_little_about_cut():
    diamonds = datasets.load("diamonds")
    is_test = np.random.default_rng(0).random(len(diamonds)) < 0.2
    train, test = diamonds[~is_test], diamonds[is_test]
    is_poor = np.isin(diamonds["cut"], ["Fair", "Good"])
    for columns, expected in [(FEATURES, [0.878, 0.843]), (["depth", "table"], [0.95, 0.95])]:
        models = [
            DecisionTreeClassifier(d).fit(train[columns], is_poor[~is_test]) for d in (3, None)
        ]
        scores = [model.score(test, is_poor[is_test]) for model in models]
        assert scores == pytest.approx(expected, abs=0.015)


def test_equal_gains_go_to_the_first_column():
    model = DecisionTreeClassifier().fit([[1, 10], [2, 20], [3, 30], [4, 40]], [0, 0, 1, 1])
    assert model.predict([[1, 40]]) == [0]


def test_gains_that_differ_only_by_rounding_are_equal():
    random = np.random.default_rng(0)
    for _ in range(20):
        x = random.random(50)
        model = DecisionTreeRegressor(1).fit(np.column_stack([x, -x]), random.random(50))
        assert model.tree_.column[0] == 0


@pytest.mark.parametrize("x", [[1700000000, 1700000001], [0.3, 0.1 + 0.2], [-1e308, 1e308]])
def test_close_or_huge_values_stay_apart_and_print_as_they_are_asked(x):
    model = DecisionTreeClassifier().fit(x, [0, 1])
    assert model.predict(x).tolist() == [0, 1]
    assert float(str(model).split(">= ")[1].split("?")[0]) == x[1]


def test_the_printed_question_agrees_with_the_prediction():
    model = DecisionTreeClassifier().fit([0.1, 0.2], [0, 1])
    assert "x >= 0.2?" in str(model)
    assert model.predict([0.15]) == [0]


def test_zero_gain_does_not_hide_xor():
    X, y = [[2, 5], [2, 9], [7, 5], [7, 9]], [0, 1, 1, 0]
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_depth(), model.get_n_leaves(), model.score(X, y)) == (2, 4, 1)


def test_columns_that_offer_no_question():
    assert DecisionTreeClassifier().fit([[7, 1], [7, 2]], [0, 1]).tree_.column[0] == 1
    model = DecisionTreeClassifier().fit([3, 3, 3], ["a", "b", "b"])
    assert model.predict_proba([9])[0] == pytest.approx([1 / 3, 2 / 3])
    assert str(model) == "A tree of depth 0 with 1 leaf:\nb (1 a, 2 b)"


def test_both_sides_reach_the_depth_limit():
    x, y = [1, 2, 11, 12], [0, 1, 10, 11]
    assert DecisionTreeRegressor(max_depth=2).fit(x, y).predict(x).tolist() == y


def test_a_very_deep_tree_fits_predicts_and_prints():
    x = np.arange(1500)
    model = DecisionTreeClassifier().fit(x, x % 2)
    assert model.score(x, x % 2) == 1
    assert str(model).startswith("A tree of depth 1,499 with 1,500 leaves, shown to depth 31:")


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (1, 1.7e12)])
def test_the_labels_units_do_not_change_the_tree(scale, offset):
    random = np.random.default_rng(1)
    X, y = random.random((60, 2)), random.integers(100, size=60)
    moved = DecisionTreeRegressor().fit(X, y * scale + offset)
    assert nested(moved.tree_) == nested(DecisionTreeRegressor().fit(X, y).tree_)


def test_a_node_of_huge_labels_does_not_drown_its_neighbor():
    y = np.array([1e18, 1.1e18, 1.3e18, 1.35e18, 0.1, 0.1, 0.1, 0.7])
    model = DecisionTreeRegressor(max_depth=2).fit(np.arange(8), y)
    assert model.predict(np.arange(4, 8)).tolist() == [0.1, 0.1, 0.1, 0.7]


def test_prices_taken_for_classes_are_refused_at_once():
    diamonds = datasets.load("diamonds")
    with pytest.raises(ValueError, match="11,602 classes.*use a regressor"):
        DecisionTreeClassifier().fit(diamonds[["carat"]], diamonds["price"])


def test_a_zero_rounded_from_below_is_asked_without_a_sign():
    assert "x >= 0?" in str(DecisionTreeClassifier().fit(np.round([-1, -0.2]), ["a", "b"]))


@pytest.mark.parametrize("seed", range(10))
def test_the_chapters_program_grows_the_same_tree(program, seed):
    random, plain = np.random.default_rng(seed), program("tree")
    X, new = random.random((2, 30, 3)).round(2)
    y = random.choice(list("abc"), size=30).tolist()
    tree = plain.grow([[*row, label] for row, label in zip(X.tolist(), y, strict=True)])
    expected = [plain.predict(tree, row) for row in new]
    assert DecisionTreeClassifier().fit(X, y).predict(new).tolist() == expected
