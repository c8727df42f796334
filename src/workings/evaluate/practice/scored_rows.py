"""Problems on judging scores and probabilities."""

import numpy as np

from workings.evaluate.explain import scored_rows as explain
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.tables.arrays import Bools, Column, Floats

AT_LEAST = "A payment is flagged if its score is at least the threshold."
ON_THE_THRESHOLD = "A score that equals the threshold is flagged too."
CAUGHT = "Those are the frauds that are caught. Count the missed ones."
CLEARED = "Those are true negatives. Count the honest ones flagged."


def thresholds(dice: Dice) -> Draft:
    """Nine scores, and two thresholds of which one equals a score."""
    story, is_fraud, scores = _payments(dice, 4, 5)
    cuts = np.array([scores[dice.whole(5, 7)], scores[dice.whole(1, 3)] - 0.02])
    fn, fp = (scores[is_fraud, None] < cuts).sum(0), (scores[~is_fraud, None] >= cuts).sum(0)
    return Draft(
        "Moving the threshold",
        f"{story} {AT_LEAST} Count the mistakes at each threshold, and work out the measures.",
        explain.thresholds(_labels(is_fraud), scores, cuts, "fraud"),
        ["FN", "FP", "sensitivity", "specificity"],
        [
            Mistake("FN", 4 - fn, CAUGHT),
            Mistake("FP", 5 - fp, CLEARED),
            Mistake("sensitivity", (4 - fn) / 9, "Divide by the frauds, not by all payments."),
            Mistake("specificity", fp / 5, "That is the false positive rate. Take it from 1."),
        ],
        decimals=2,
    )


def costs(dice: Dice) -> Draft:
    """Nine scores, and three thresholds that fall between them."""
    story, is_fraud, scores = _payments(dice, 4, 5)
    cuts = scores[[dice.whole(1, 2), dice.whole(3, 5), dice.whole(6, 7)]] - 0.02
    miss, alarm = dice.pick([30, 40, 50, 80]), dice.pick([5, 10, 20])
    fn, fp = (scores[is_fraud, None] < cuts).sum(0), (scores[~is_fraud, None] >= cuts).sum(0)
    prices = {"FN": miss, "FP": alarm}
    return Draft(
        "What a threshold costs",
        f"{story} {AT_LEAST} A missed fraud costs {miss} dollars, and a false alarm costs "
        f"{alarm}. Find the total cost at each threshold.",
        explain.thresholds(_labels(is_fraud), scores, cuts, "fraud", [], prices),
        ["FN", "FP", "cost"],
        [
            Mistake("FN", 4 - fn, CAUGHT),
            Mistake("FP", 5 - fp, CLEARED),
            Mistake("cost", alarm * fn + miss * fp, "You swapped the costs. An FN is a miss."),
            Mistake("cost", fn + fp, "That counts the mistakes. Multiply each kind by its cost."),
        ],
        decimals=0,
    )


def roc(dice: Dice) -> Draft:
    """Six scores, so that the rates are halves and quarters."""
    story, is_fraud, scores = _payments(dice, 4, 2)
    tp, fp = np.cumsum(is_fraud), np.cumsum(~is_fraud)
    return Draft(
        "The ROC curve",
        f"{story} {AT_LEAST} Find the ROC curve's point at each threshold. A row's area is the "
        "step in FP rate from the row above, times the mean of the two sensitivities. The curve "
        "starts at (0, 0).",
        explain.roc(_labels(is_fraud), scores, "fraud"),
        ["TP", "FP", "sensitivity", "FP rate", "area", ("sum", "area")],
        [
            Mistake("TP", tp - is_fraud, ON_THE_THRESHOLD),
            Mistake("FP", fp - ~is_fraud, ON_THE_THRESHOLD),
            Mistake("sensitivity", tp / (tp + fp), "That is precision. Divide by all the frauds."),
            Mistake("FP rate", 1 - fp / 2, "That is specificity. The FP rate is 1 minus that."),
            Mistake("area", tp / 4 * fp / 2, "A strip is only as wide as the step in FP rate."),
        ],
        decimals=3,
    )


def ranked_pairs(dice: Dice) -> Draft:
    """Four positive rows and five negative ones."""
    story, is_fraud, scores = _payments(dice, 4, 5)
    beaten = (scores[is_fraud, None] > scores[~is_fraud]).sum(axis=1)
    column, result = "negatives beaten", ("result", "AUROC")
    return Draft(
        "AUROC from pairs",
        f"{story} AUROC is the share of all pairs of a fraud and an honest payment in which the "
        "fraud has the higher score. Find it, with a row for each fraud.",
        explain.ranked_pairs(_labels(is_fraud), scores, "fraud"),
        [column, "out of", ("sum", column), ("sum", "out of"), result],
        [
            Mistake(column, 5 - beaten, "Those score higher. Count the ones that score lower."),
            Mistake(column, beaten + np.arange(4)[::-1], "Count only the honest payments."),
            Mistake(result, beaten.sum() / 9, "Divide by the number of pairs, not of payments."),
        ],
        decimals=2,
        hidden=["row"],
    )


def brier(dice: Dice) -> Draft:
    """Five forecasts in tenths."""
    p = np.array(dice.sample([1, 2, 3, 4, 6, 7, 8, 9], 5)) / 10
    y = (p > 0.5) != (p == np.sort(p)[dice.whole(1, 3)])  # one forecast leans the wrong way
    column, squares = "(y - p)²", (y - p) ** 2
    return Draft(
        "The Brier score",
        "On five days, a forecaster gave the probability p of rain. y is 1 if it rained. Find the "
        "Brier score, which is the mean squared difference between y and p.",
        explain.probability_errors(np.where(y, "rain", "dry"), p, "rain"),
        [column, ("mean", column)],
        [
            Mistake(column, abs(y - p), "That is the size of the difference. Now square it."),
            Mistake(column, (1 - p) ** 2, "On a dry day, y is 0."),
            Mistake(("mean", column), squares.sum(), "That is the sum. Divide it by the days."),
        ],
        decimals=3,
        hidden=["log loss"],
    )


def calibration(dice: Dice) -> Draft | None:
    """Two bins of four and five forecasts."""
    n_low = dice.whole(4, 5)
    low, high = dice.wholes(n_low, 1, 4), dice.wholes(9 - n_low, 6, 9)
    tenths = np.array(dice.shuffled(low + high))
    rained, p = np.array(dice.wholes(9, 0, 9)) < tenths, tenths / 10
    rows, wet = np.bincount(tenths > 5), np.bincount(tenths > 5, rained)
    if not 2 <= rained.sum() <= 7:
        return None
    return Draft(
        "Calibration",
        f"A forecaster gave the probability p of rain on nine days. On the days that it rained, p "
        f"was {in_words(p[rained])}. On the dry days, it was {in_words(p[~rained])}. In each bin, "
        "compare the share of rainy days (the positives) with the mean of p.",
        explain.calibration(np.where(rained, "rain", "dry"), p, 2, "rain"),
        ["rows", "positives", "share", "mean p"],
        [
            Mistake("share", wet / 9, "Divide by the rows in this bin, not by all rows."),
            Mistake("share", 1 - wet / rows, "That is the share of dry days."),
            Mistake("mean p", [0.25, 0.75], "That is the bin's middle. Average the p in it."),
        ],
        decimals=3,
    )


def _payments(dice: Dice, n_frauds: int, n_honest: int) -> tuple[str, Bools, Floats]:
    """Different scores from high to low, which rank better than chance but not perfectly."""
    n, n_pairs, won = n_frauds + n_honest, n_frauds * n_honest, 0
    scores = np.array(sorted(dice.sample(range(1, 20), n), reverse=True)) / 20
    while not n_pairs / 2 < won < n_pairs:
        is_fraud = np.array(dice.shuffled(range(n))) < n_frauds
        won = int(np.cumsum(is_fraud)[~is_fraud].sum())
    story = (
        f"A bank's model scored {n} payments. The frauds, which are the positive class, got "
        f"{in_words(scores[is_fraud])}. The honest ones got {in_words(scores[~is_fraud])}."
    )
    return story, is_fraud, scores


def _labels(is_fraud: Bools) -> Column:
    return np.where(is_fraud, "fraud", "honest")
