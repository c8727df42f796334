"""Rows are paired by position, so every function refuses pandas inputs in different orders."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from benchmarks.sweep_cases import CASES
from benchmarks.sweep_samples import Sample, Shape

import workings as w

N = 60
SAMPLE = Sample(Shape("pandas", n_columns=3), N)
UNPAIRED = {"plots.baselines": 0, "LinePerClassClassifier": 2}  # the argument that is other rows


def with_a_row_each(case):
    arguments = case.arguments(SAMPLE)
    return [at for at, a in enumerate(arguments) if hasattr(type(a), "iloc") and len(a) == N]


PAIRS = [
    (name, at)
    for name, case in CASES.items()
    if len(paired := with_a_row_each(case)) > 1 and name != "explain.baselines"
    for at in paired
    if UNPAIRED.get(name) != at
]


def test_most_measures_tables_and_figures_are_covered():
    assert len({name for name, _ in PAIRS}) > 70


@pytest.mark.parametrize(("name", "at"), PAIRS)
def test_one_input_in_another_order_is_refused(name, at):
    arguments = CASES[name].arguments(SAMPLE)
    arguments[at] = arguments[at].iloc[::-1]
    with pytest.raises(ValueError, match="different orders"):
        CASES[name].ours(*arguments)
    plt.close("all")


Y = pd.Series([0, 0, 1, 1])
LINES = w.LinePerClassClassifier().fit(np.eye(4)[:, :2], Y)


@pytest.mark.parametrize(
    "call",
    [
        lambda a, b: w.Table({"a": a, "b": b}),
        lambda a, b: w.WorkedTable([("a", a), ("b", b)]),
        lambda a, b: w.Table({"x": range(4)}).with_columns({"a": a, "b": b}),
        lambda a, b: w.LinearRegression().fit({"a": a, "b": b}, range(4)),
        lambda a, b: w.LinearRegression().fit({"a": a}, b),
        lambda a, b: w.explain.class_lines(LINES, pd.DataFrame({"a": a, "b": a}), b),
        lambda a, b: w.explain.fills(a, a, b),
        lambda a, b: w.plots.bars(a, b),
        lambda a, b: w.accuracy_score(a.set_axis(list("aabb")), b.set_axis(list("bbaa"))),
    ],
)
def test_other_ways_to_pair_rows(call):
    with pytest.raises(ValueError, match="different orders"):
        call(Y, Y.iloc[::-1])


def test_another_index_altogether_is_paired_by_position():
    assert w.accuracy_score(Y, Y.set_axis([7, 8, 9, 10])) == 1


@pytest.mark.parametrize("titles", [["yes", "no"], ["p(yes)", "p(no)"], ["P_Yes", "P_No"]])
@pytest.mark.parametrize("table", [pd.DataFrame, w.Table, dict])
def test_probability_columns_go_by_their_names(titles, table):
    truth, yes = ["no", "no", "yes", "yes"], np.array([0.1, 0.2, 0.7, 0.8])
    columns = table(dict(zip(titles, [yes, 1 - yes], strict=True)))
    for measure in (w.roc_auc_score, w.log_loss, w.brier_score_loss, w.average_precision_score):
        assert measure(truth, columns) == pytest.approx(measure(truth, yes))
