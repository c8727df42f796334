"""A problem and checks on cross-validation."""

import numpy as np

from workings.evaluate import splits
from workings.evaluate.baselines import DummyRegressor
from workings.evaluate.cross_validation import cross_validate
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.tables.column_terms import Each, mean
from workings.tables.sheet import Sheet
from workings.tables.terms import apply


def cross_validation(dice: Dice) -> Draft:
    """Three folds of two labels, and a model that predicts the mean."""
    labels = 2 * np.array(dice.sample(range(2, 16), 6))
    results = cross_validate(DummyRegressor(), range(6), labels, splits.KFold(3, shuffle=False))
    pairs, sheet = labels.reshape(3, 2), Sheet()
    sheet.given("fold", [1, 2, 3])
    one, other = sheet.given("label 1", pairs[:, 0]), sheet.given("label 2", pairs[:, 1])
    trained_on = [[c[at] for at in range(3) if at != out for c in (one, other)] for out in range(3)]
    means = Each([apply("+", *cells) / 4 for cells in trained_on])
    guess = sheet.computed("predicted", results.predictions["predicted"][::2], means)
    mae = sheet.computed("MAE", results["mae"], (abs(one - guess) + abs(other - guess)) / 2)
    sheet.footer("mean", mae, results.mean("mae"), mean(mae))
    return Draft(
        "Cross-validation",
        "Six delivery times, in minutes, lie in three folds of two. The model ignores the "
        "features and predicts the mean of its training labels. Hold out each fold in turn, and "
        "find the prediction and the mean absolute error (MAE). Then average over the folds.",
        sheet.table(),
        ["predicted", "MAE", ("mean", "MAE")],
        [
            Mistake("predicted", [labels.mean()] * 3, "The held-out labels leaked into the mean."),
            Mistake("predicted", pairs.mean(axis=1), "Learn from the other folds, not this one."),
            Mistake("MAE", 2 * results["mae"], "That is the sum of two errors. Take their mean."),
        ],
        decimals=2,
    )


def rows_and_folds(dice: Dice, size: int) -> Arguments:
    return dice.sample(range(10, 99), size + 1), dice.whole(2, min(size + 1, 5))


@task(rows_and_folds, example=([10, 20, 30, 40, 50], 2))
def check_deal(rows: list[int], n_folds: int) -> list[list[int]]:
    """Take a list of rows and a number of folds. Deal the rows out like cards, the first to the
    first fold, and return the list of folds.
    """
    fold_of = splits.deal(np.arange(len(rows)), n_folds)
    return [np.array(rows)[fold_of == at].tolist() for at in range(n_folds)]


def folds_and_one(dice: Dice, size: int) -> Arguments:
    folds = check_deal.right(*rows_and_folds(dice, size))
    return folds, dice.whole(0, len(folds) - 1)


@task(folds_and_one, example=([[10, 40], [20, 50], [30]], 1), awkward=[([[7], [7], [8]], 0)])
def check_training_rows(folds: list[list[int]], held_out: int) -> list[int]:
    """Take a list of folds, and the position from 0 of the one that is held out. Return the rows
    of all the other folds in one list, in their order.
    """
    return [row for at, fold in enumerate(folds) if at != held_out for row in fold]
