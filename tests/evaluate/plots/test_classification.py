import numpy as np
import pytest

import workings
from workings import plots

NO, YES = "$5_ to $10^", "_yes $\\oops$"
P = np.random.default_rng(0).random(50_000)
TRUTH = np.where(np.random.default_rng(1).random(len(P)) < P, YES, NO)
PREDICTED = np.where(P >= 0.4, YES, NO)


def texts(ax):
    return [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plots.confusion(TRUTH, PREDICTED, ax=ax),
        lambda ax: plots.confusion(np.arange(400) % 40, np.arange(400) % 7, ax=ax),
        lambda ax: plots.measures_by_group(TRUTH, PREDICTED, TRUTH, positive=YES, ax=ax),
        lambda ax: plots.baselines(TRUTH, TRUTH, PREDICTED, ax=ax),
        lambda ax: plots.screening(0, 1, 1, ax=ax),
        lambda ax: plots.roc(TRUTH, P, positive=YES, ax=ax),
        lambda ax: plots.precision_recall(TRUTH, P, positive=YES, ax=ax),
        lambda ax: plots.calibration(TRUTH, P, positive=YES, ax=ax),
        lambda ax: plots.threshold(TRUTH, P, 7, YES, ax=ax),
        lambda ax: plots.threshold([0, 1], [0.5, 0.5], 0, ax=ax),
    ],
)
def test_awkward_input_is_drawn_on_the_given_axes(draw):
    ax = plots.new_axes()
    assert draw(ax) is ax
    ax.figure.draw_without_rendering()


def test_cells_are_named_by_the_positive_class():
    ax = plots.confusion(list("aaab"), list("aabb"), positive="a")
    assert texts(ax) == ["TP\n2", "FN\n1", "FP\n0", "TN\n1"]
    assert ax.texts[1].get_position() == (1, 0)


def test_the_threshold_figure_counts_as_the_measures_do():
    tp, fp, fn, tn = workings.confusion_counts(TRUTH, PREDICTED, YES)
    expected = [f"FN {fn:,}", f"TP {tp:,}", f"TN {tn:,}", f"FP {fp:,}"]
    assert texts(plots.threshold(TRUTH, P, 0.4, YES)) == expected


def test_a_screening_draws_each_row_once():
    ax = plots.screening(0.1, sensitivity=0.8, specificity=0.9)
    assert [len(line.get_xdata()) for line in ax.lines] == [80, 90, 20, 810]
    assert len({tuple(point) for line in ax.lines for point in line.get_xydata()}) == 1000


def test_the_steps_enclose_the_average_precision():
    recall, precision = plots.precision_recall(TRUTH, P, YES).lines[-1].get_data()
    area = np.diff(recall) @ precision[1:]
    assert area == pytest.approx(workings.average_precision_score(TRUTH, P, YES))


def test_a_second_curve_differs_by_more_than_color():
    ax = plots.roc(TRUTH, P, YES)
    first, second = ax.lines[-1], plots.roc(TRUTH, -P, YES, ax=ax).lines[-1]
    assert first.get_linestyle() != second.get_linestyle()


def test_a_group_without_positives_is_undefined_and_not_zero():
    assert texts(plots.measures_by_group([1, 0], [0, 0], ["a", "b"])) == ["0/1", "undefined"]
    with pytest.raises(ValueError, match="50,000 groups"):
        plots.measures_by_group(TRUTH, PREDICTED, P, positive=YES)
