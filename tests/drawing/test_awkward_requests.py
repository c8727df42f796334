import matplotlib.pyplot as plt
import numpy as np
import pytest

from workings import (
    DecisionTreeClassifier,
    LinearRegression,
    SquaredLoss,
    brier_score_loss,
    explain,
    gradient_descent,
    log_loss,
    plots,
)

LINE = LinearRegression().fit([1, 2], [3, 5])
DESCENT = gradient_descent(SquaredLoss([1, 2], [3, 5]))


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: plots.search(LINE), "result of gradient_descent"),
        (lambda: plots.loss_history(LINE), "result of gradient_descent"),
        (lambda: explain.search(LINE), "result of gradient_descent"),
        (lambda: explain.particles(DESCENT), "result of particle_swarm"),
        (lambda: explain.swarm_step(DESCENT), "result of particle_swarm"),
        (lambda: plots.probability_curve(LINE, [1, 2], [0, 1]), "fitted Classifier"),
        (lambda: plots.histogram([1, 2], bins=0), "number of bins"),
    ],
)
def test_the_wrong_thing_is_named(ask, says):
    with pytest.raises(ValueError, match=says):
        ask()


def test_values_that_differ_only_by_rounding_are_drawn():
    alike = [0.3, 0.1 + 0.2]
    assert plots.histogram(alike).patches[0].get_data().values.sum() == 2
    assert plots.threshold([0, 1], alike).texts[0].get_text() == "FN 1"


def test_no_gaps_make_no_negative_axis():
    assert plots.gaps({"a": [1, 2]}).get_xlim() == (0, 1)


def test_a_trees_boxes_fit_a_small_panel():
    model = DecisionTreeClassifier().fit({"flipper length": [1, 2, 3, 4]}, list("abcd"))
    ax = plots.tree(model, ax=plt.subplots(1, 3)[1][0])
    ax.figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_bbox_patch()]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 7


def test_the_marks_average_to_the_log_loss_and_the_brier_score():
    truth, p = ["no", "yes", "yes"], [0.1, 0.3, 0.8]
    means = [np.mean(line.get_ydata()) for line in plots.probability_errors(truth, p).lines[1::2]]
    assert means == pytest.approx([log_loss(truth, p), brier_score_loss(truth, p)])
