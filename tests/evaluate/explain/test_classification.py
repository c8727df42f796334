from fractions import Fraction

import numpy as np
import pytest

import workings
from workings import Table, datasets, explain

STONES = datasets.load("given_predictions")
TRUTH, PREDICTED = STONES["cut"], STONES["predicted"]


@pytest.fixture(scope="module")
def scored():
    random = np.random.default_rng(0)
    p = random.random(100_000).round(3)
    return np.where(random.random(len(p)) < p, "<b>yes", "$no$"), p


def test_outcomes_and_the_matrix_agree():
    outcomes = explain.outcomes(TRUTH, PREDICTED, "Okay")
    assert [list(outcomes["outcome"]).count(k) for k in ["TP", "FP", "FN", "TN"]] == [4, 2, 1, 3]
    assert np.array_equal(outcomes.marked["outcome"], TRUTH != PREDICTED)
    matrix = explain.confusion(TRUTH, PREDICTED, "Okay")
    assert np.array(matrix.drop("truth")).tolist() == [[4, 1, 5], [2, 3, 5]]
    assert matrix.footer["total"] == {"predicted Okay": 6, "predicted Perfect": 4, "total": 10}
    assert matrix.note == outcomes.note
    assert matrix.note == "The positive class is Okay: TP = 4, FP = 2, FN = 1, TN = 3."


def test_each_formula_gives_its_fraction_and_its_value():
    table = explain.measures(TRUTH, PREDICTED, "Okay")
    counts = {"TP": Fraction(4), "FP": 2, "FN": 1, "TN": Fraction(3), "n": 10}
    for formula, fraction, value in zip(*(table[n] for n in table.columns[1:]), strict=True):
        assert eval(formula.replace("2TP", "2 * TP"), counts) == Fraction(fraction)
        assert float(Fraction(fraction)) == value


def test_undefined_measures_give_their_reason():
    assert "Undefined: no row was predicted positive." in str(explain.measures([0, 1], [0, 0]))
    by_class = explain.measures_by_class(list("abc"), list("abb"))
    assert np.isnan(by_class.footer["mean"]["precision"])
    assert by_class.footer["mean"]["sensitivity"] == pytest.approx(2 / 3)


def test_the_matrix_with_one_class_or_three():
    alone = explain.confusion(["no"] * 3, ["no"] * 3, positive="yes")
    assert np.array(alone.drop("truth", "total")).tolist() == [[3, 0], [0, 0]]
    three = explain.confusion(list("aabc"), list("abbb"), "b", labels=list("cba"))
    assert three["as b"].tolist() == [1, 1, 1]
    assert "TP = 1, FP = 2, FN = 0, TN = 1" in three.note
    assert "positive" not in explain.confusion(list("abc"), list("abc")).note


def test_a_group_column_may_be_called_rows():
    table = explain.measures_by_group([0, 1, 1], [0, 1, 0], Table({"rows": ["a", "a", "b"]}))
    assert table["rows (1)"].tolist() == ["a", "b"]
    assert table["rows"].tolist() == [2, 1]
    assert table.footer["all"]["sensitivity"] == 0.5


def test_baselines_use_training_shares_to_guess_and_test_shares_to_score():
    table = explain.baselines(list("bbba"), list("aabc"))
    assert table["test share"][table.marked["test share"]].tolist() == [0.25]
    assert table.footer["sum"]["product"] == 0.25 * 0.5 + 0.75 * 0.25


def test_long_tables_are_shortened_but_sum_over_all_rows(scored):
    area = workings.roc_auc_score(*scored, positive="<b>yes")
    roc, pairs = (
        explain.roc(*scored, positive="<b>yes"),
        explain.ranked_pairs(*scored, positive="<b>yes"),
    )
    assert roc.footer["sum"]["area"] == pytest.approx(area)
    assert pairs["negatives beaten"].sum() / pairs.footer["sum"]["out of"] == pytest.approx(area)
    errors = explain.probability_errors(*scored, positive="<b>yes")
    assert list(errors.footer["mean"].values()) == pytest.approx(
        [
            workings.brier_score_loss(*scored, positive="<b>yes"),
            workings.log_loss(*scored, positive="<b>yes"),
        ]
    )
    for table in [roc, pairs, errors, explain.precision_recall(*scored, positive="<b>yes")]:
        assert len(str(table).splitlines()) < 20
        assert "<b>" not in table._repr_html_()


def test_thresholds_count_a_score_at_the_threshold_as_positive(scored):
    truth, p = scored
    table = explain.thresholds(truth, p, [0.5], "<b>yes", measures="precision")
    counts = workings.confusion_counts(truth == "<b>yes", p >= 0.5)
    assert (table["FN"][0], table["FP"][0]) == (counts.fn, counts.fp)
    assert table["precision"][0] == counts.tp / (counts.tp + counts.fp)


def test_true_probabilities_are_calibrated(scored):
    table = explain.calibration(*scored, n_bins=10, positive="<b>yes")
    assert table["rows"].sum() == 100_000
    assert table["share"] == pytest.approx(table["mean p"], abs=0.02)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explain.measures_by_class([0], [0], ["speed"]), "must be one of 'accuracy'"),
        (lambda: explain.confusion(range(500), range(500)), "500 classes"),
        (lambda: explain.ranked_pairs([0, 0], [1, 2]), "no pairs"),
        (lambda: explain.baselines([0, 1], ["0", "1"]), "text never equals a number"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_four_counts_give_what_their_rows_give():
    counts = workings.confusion_counts(TRUTH, PREDICTED, "Okay")
    from_rows = explain.measures(TRUTH, PREDICTED, "Okay")
    assert (
        explain.measures_from_counts(*counts).printed().items()
        >= {
            place: text for place, text in from_rows.printed().items() if place[0] != "result"
        }.items()
    )
    assert list(workings.measures_from_counts(*counts).values()) == from_rows["value"].tolist()
    assert workings.measures_from_counts(*np.uint8([200, 100, 100, 200]))["f1"] == 2 / 3


@pytest.mark.parametrize("measure", [workings.measures_from_counts, explain.measures_from_counts])
@pytest.mark.parametrize("count", [-1, "3", np.nan, np.inf, None])
def test_a_count_must_be_a_number_from_zero_up(measure, count):
    with pytest.raises((ValueError, TypeError), match="fn must be"):
        measure(1, 2, count, 4)


def test_every_cheapest_threshold_is_marked():
    def costed(costs):
        return explain.thresholds([0, 1, 0, 1], [1, 2, 3, 4], [1, 2, 3, 4], costs=costs)

    table = costed({"FP": 1, "FN": 5})
    assert table["cost"].tolist() == [2, 1, 6, 5]
    assert table.arithmetic(2, "cost") == "5 × 1 + 1 × 1 = 6"
    assert table.best.tolist() == [False, True, False, False]
    assert costed({"FN": 0.1 + 0.2, "FP": 0.3}).best.tolist() == [False, True, False, True]
    for costs in [(5, 1), {"FN": 5}, {"FN": -5, "FP": 1}]:
        with pytest.raises(ValueError, match="cost"):
            costed(costs)
