"""Checks of a reader's own summaries and repairs."""

from typing import Any

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.task import Arguments, task
from workings.prepare.correlating import correlation
from workings.prepare.encoding import OneHotEncoder
from workings.prepare.imputing import SimpleImputer

PLACES = ["center", "park", "river"]


def some_numbers(dice: Dice, size: int) -> Arguments:
    return (dice.wholes(size, -5, 12),)


def two_columns(dice: Dice, size: int) -> Arguments | None:
    xs, ys = dice.wholes(size + 1, 0, 9), dice.wholes(size + 1, 0, 9)
    return (xs, ys) if len(set(xs)) > 1 and len(set(ys)) > 1 else None


def numbers_with_gaps(dice: Dice, size: int) -> Arguments | None:
    values = [dice.pick([None, dice.whole(0, 4), dice.whole(0, 9)]) for _ in range(size + 1)]
    return (values,) if set(values) != {None} else None


def some_places(dice: Dice, size: int) -> Arguments:
    return ([dice.pick(PLACES) for _ in range(size)],)


def places_and_rents(dice: Dice, size: int) -> Arguments:
    (places,) = some_places(dice, size)
    return places, dice.wholes(size, 1, 9), dice.pick(places)


@task(places_and_rents, example=(["park", "river", "park"], [4, 9, 6], "park"))
def check_mean_of_alike(features: list[Any], labels: list[float], new: Any) -> float:
    """Take each row's feature, its label and a new row's feature, and return the mean label of
    the rows that share it. There is at least one.
    """
    return float(np.mean(labels, where=np.array(features) == new))


@task(some_numbers, example=([2, 8],))
def check_variance(values: list[float]) -> float:
    """Take a list of numbers, and return the mean of their squared deviations, dividing by n."""
    return float(np.var(values))


@task(two_columns, example=([1, 2, 3, 4], [10, 30, 20, 40]))
def check_correlation(xs: list[float], ys: list[float]) -> float:
    """Take two equally long lists of numbers that vary, and return their correlation."""
    return correlation(xs, ys)


@task(numbers_with_gaps, example=([1, None, 4],), awkward=[([0, None, 6],)])
def check_fill_with_mean(values: list[float | None]) -> list[float]:
    """Take a list of numbers and Nones, and return a new list with their mean for each None."""
    return SimpleImputer().fit_transform(values)[:, 0].tolist()


@task(some_places, example=(["river", "park", "river"],))
def check_one_hot(values: list[str]) -> list[list[float]]:
    """Take a list of texts, and return a row of 0s and 1s for each, in sorted order of category."""
    return OneHotEncoder().fit_transform(values).tolist()
