"""The classifying network against scikit-learn's, and how its training stops."""

import numpy as np
import pytest
from sklearn import datasets, neural_network

import workings as w
from workings import MLPClassifier

RANDOM = np.random.default_rng(0)
X = w.StandardScaler().fit_transform(RANDOM.normal(size=(90, 4)))
NOISY = X[:, 0] + RANDOM.normal(size=90)
Y = (NOISY > 0).astype(int)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("solver", ["sgd", "adam"])
@pytest.mark.parametrize("activation", ["relu", "logistic", "tanh"])
@pytest.mark.parametrize("y", [Y, np.digitize(NOISY, [-0.5, 0.5])], ids=["two", "three"])
def test_from_the_same_start_it_takes_scikit_learns_steps(solver, activation, y):
    settings = {"activation": activation, "solver": solver, "alpha": 0.5}
    start = MLPClassifier((5, 3), learning_rate_init=1e-300, max_iter=1, **settings).fit(X, y)
    ours = MLPClassifier((5, 3), learning_rate_init=0.05, max_iter=8, **settings).fit(X, y)
    theirs = neural_network.MLPClassifier(
        (5, 3), learning_rate_init=0.05, max_iter=1, momentum=0, warm_start=True, **settings
    ).fit(X, y)
    theirs.coefs_, theirs.intercepts_ = start.coefs_, start.intercepts_
    theirs.set_params(max_iter=8).fit(X, y)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-8)


def test_it_reads_digits():
    images, digits = datasets.load_digits(return_X_y=True)
    model = MLPClassifier(32, early_stopping=True).fit(images[::2], digits[::2])
    assert model.score(images[1::2], digits[1::2]) > 0.93


@pytest.mark.parametrize("seed", range(5))
def test_xor_needs_a_hidden_layer(seed):
    corners, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert MLPClassifier(random_state=seed).fit(corners, y).score(corners, y) == 1
    assert MLPClassifier((), random_state=seed).fit(corners, y).score(corners, y) < 1


def test_units_offsets_and_constant_columns_do_not_matter():
    plain, moved = np.column_stack([X, np.zeros(90)]), np.column_stack([X * 1000 + 5, [0.1] * 90])
    chances = [
        MLPClassifier(max_iter=9).fit(rows, Y).predict_proba(rows) for rows in (plain, moved)
    ]
    assert chances[0] == pytest.approx(chances[1])


def test_early_stopping_keeps_the_best_epoch():
    model = MLPClassifier(early_stopping=True, validation_fraction=0.3).fit(X, Y)
    _, rows, _, truth = w.train_test_split(X, Y, test_size=0.3, stratify=Y)
    losses = model.validation_loss_curve_
    assert model.best_iter_ == np.argmin(losses) + 1 < model.n_iter_ < 200
    assert w.log_loss(truth, model.predict_proba(rows)) == pytest.approx(min(losses))
    assert w.plots.epochs(model).lines[-1].get_xdata() == [model.best_iter_]
    assert "ran out" not in str(model)


def test_a_fit_that_is_cut_short_says_so():
    assert "ran out of epochs" in str(MLPClassifier(max_iter=3).fit(X, Y))


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"solver": "sgd", "learning_rate_init": 1e3}, "overshoot"),
        ({"learning_rate_init": 1e200, "max_iter": 1}, "overshoot"),
        ({"hidden_layer_sizes": (5000, 5000)}, "limit is 20,000,000"),
        ({"hidden_layer_sizes": (4, 0)}, "hidden_layer_sizes"),
        ({"early_stopping": True, "validation_fraction": 0.01}, "fewer rows than the 2 classes"),
    ],
)
def test_what_cannot_be_trained_is_explained(settings, says):
    with pytest.raises(ValueError, match=says):
        MLPClassifier(**settings).fit(X, Y)
