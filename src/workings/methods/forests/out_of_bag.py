"""Judge a forest on its own training rows, each by the trees that never saw it."""

import numpy as np

from workings.core.scores import r2_score
from workings.core.ties import first_highest
from workings.methods.trees.structure import Tree
from workings.tables.arrays import Bools, Column, Floats, Ints
from workings.tables.undefined import Undefined


def left_out(sample: Ints, n_rows: int) -> Bools:
    """For each row, whether a sample never drew it."""
    return np.bincount(sample, minlength=n_rows) == 0


def out_of_bag_means(trees: list[Tree], samples: list[Ints], features: Floats) -> Floats:
    """For each row, the mean prediction of the trees whose sample left it out."""
    totals = np.zeros((len(features), *trees[0].prediction.shape[1:]))
    n_trees = np.zeros(len(features))
    for tree, sample in zip(trees, samples, strict=True):
        is_left_out = left_out(sample, len(features))
        totals[is_left_out] += tree.predict(features[is_left_out])
        n_trees += is_left_out
    return (totals.T / np.where(n_trees > 0, n_trees, np.nan)).T


def out_of_bag_score(means: Floats, labels: Column) -> float:
    """The accuracy, or for numbers the R², on the rows that some tree left out."""
    is_judged = ~np.isnan(means.reshape(len(means), -1)[:, 0])
    if not is_judged.any():
        return Undefined("every tree drew every row")
    if means.ndim == 1:
        return r2_score(labels[is_judged], means[is_judged])
    return float(np.mean(first_highest(means[is_judged]) == labels[is_judged]))
