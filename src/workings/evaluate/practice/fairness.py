"""A problem and a check on how a classifier treats groups."""

import numpy as np

from workings.evaluate.explain import fairness as explain
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task

TOWNS = ("north", "south")
RATES = ("prevalence", "selection rate", "sensitivity", "specificity", "precision")
TRUTH, PREDICTED = ["yes", "no", "yes", "no"], ["yes", "yes", "no", "no"]  # TP, FP, FN, TN


def fairness(dice: Dice) -> Draft:
    """Four counts in each of two groups."""
    counts = np.array([dice.sample(range(4, 40), 4) for _ in TOWNS])
    truth, predicted = (np.repeat(pattern * 2, counts.ravel()) for pattern in (TRUTH, PREDICTED))
    table = explain.fairness(truth, predicted, np.repeat(TOWNS, counts.sum(axis=1)))
    mistakes = []
    for town, (tp, fp, fn, tn) in zip(TOWNS, counts.tolist(), strict=True):
        _, selected, found, _, right = ((rate, town) for rate in RATES)
        rows = tp + fp + fn + tn
        mistakes += [
            Mistake(selected, tp / rows, "The false positives were selected too."),
            Mistake(found, tp / (tp + fp), "That is the precision. Divide by all who repay."),
            Mistake(right, tp / (tp + fn), "That is the sensitivity. Divide by all the selected."),
        ]
    return Draft(
        "Rates by group",
        "A model selects applicants for a loan in two towns. The positive class is those who would "
        "repay. For each town, find the five rates. The selection rate is the share of all its "
        "applicants who are predicted positive.",
        table,
        [(rate, town) for town in TOWNS for rate in RATES],
        mistakes,
        decimals=2,
    )


def people(dice: Dice, size: int) -> Arguments | None:
    rows = [(dice.pick(TOWNS), dice.whole(0, 1), dice.whole(0, 1)) for _ in range(2 * size)]
    group = dice.pick(TOWNS)
    return (rows, group) if (group, 1) in [row[:2] for row in rows] else None


@task(people, example=([("north", 1, 1), ("north", 0, 0), ("south", 1, 0)], "north"))
def check_group_rates(rows: list[tuple[str, int, int]], group: str) -> tuple[float, float]:
    """Take rows of (group, truth, predicted), where 1 is positive and 0 negative, and a group that
    has a positive row. Return that group's selection rate and its sensitivity.
    """
    groups, truth, predicted = zip(*rows, strict=True)
    table = explain.fairness(truth, predicted, groups, positive=1)
    return float(table.value("selection rate", group)), float(table.value("sensitivity", group))
