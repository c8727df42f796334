"""How mixed the labels of a group of rows are, and how much a question unmixes them.

A tally is all that must be known about a group's labels: the count of each class, or three sums
for a numeric label. Every formula here takes one tally, or a table with a tally in each column.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from workings.core.arrays import Column, Floats, Ints

__all__ = ["entropy", "gini"]


def gini(counts: Column) -> Floats:
    """The chance that two rows drawn from a group differ in class.

    Examples:
        >>> print(gini([1, 3]))
        0.375
    """
    shares = counts / np.sum(counts, axis=0)
    return 1 - np.sum(shares**2, axis=0)


def entropy(counts: Column) -> Floats:
    """The average surprise, in bits, on learning a row's class.

    Examples:
        >>> print(entropy([5, 5]), entropy([5, 0]))
        1.0 0.0
    """
    shares = counts / np.sum(counts, axis=0)
    return np.sum(shares * surprise(shares), axis=0)


def surprise(shares: Floats) -> Floats:
    """How many halvings take 1 down to each share. An absent class gets 0."""
    return np.log2(1 / np.where(shares > 0, shares, 1))


def variance(sums: Floats) -> Floats:
    """The mean squared error of predicting a group's mean for each of its rows."""
    n, total, total_of_squares = sums
    return total_of_squares / n - (total / n) ** 2


@dataclass
class Classes:
    """What a tree needs to know about labels that are classes, coded 0, 1, 2 and so on."""

    width: int  # the length of a tally: one count for each class
    impurity: Callable[[Column], Floats]

    def tally(self, labels: Ints, group: Ints, n_groups: int) -> Ints:
        """Count each class in each group."""
        counts = np.bincount(labels * n_groups + group, minlength=self.width * n_groups)
        return counts.reshape(self.width, n_groups)

    def size(self, tally: Column) -> Column:
        """How many rows a tally stands for."""
        return tally.sum(axis=0)

    def predictions(self, labels: Ints, node: Ints, sizes: Ints) -> Floats:
        """Each node's share of each class."""
        return (self.tally(labels, node, len(sizes)) / sizes).T

    def units(self, labels: Ints, node: Ints, shares: Floats) -> Floats:
        """Classes have no unit."""
        return np.ones(len(shares))

    def standardized(self, labels: Ints, node: Ints, shares: Floats, units: Floats) -> Ints:
        """Classes are tallied as they are."""
        return labels


class Numbers:
    """What a tree needs to know about labels that are numbers."""

    width = 3
    impurity = staticmethod(variance)

    def tally(self, labels: Floats, group: Ints, n_groups: int) -> Floats:
        """For each group, count the labels, add them up, and add up their squares."""
        return np.array([np.bincount(group, term, n_groups) for term in (None, labels, labels**2)])

    def size(self, tally: Column) -> Column:
        """How many rows a tally stands for."""
        return tally[0]

    def predictions(self, labels: Floats, node: Ints, sizes: Ints) -> Floats:
        """Each node's mean, measured from its first label so that equal labels give it exactly."""
        first = labels[np.cumsum(sizes) - sizes]
        return first + np.bincount(node, labels - first[node], len(sizes)) / sizes

    def units(self, labels: Floats, node: Ints, means: Floats) -> Floats:
        """Each node's largest deviation from its mean, or 1 if it has none."""
        largest = np.zeros(len(means))
        np.maximum.at(largest, node, np.abs(labels - means[node]))
        return np.where(largest > 0, largest, 1)

    def standardized(self, labels: Floats, node: Ints, means: Floats, units: Floats) -> Floats:
        """Labels as deviations from their node's mean, in that node's unit.

        Running totals pass through all the nodes of a depth. On raw labels, the rounding errors of
        a node of billions would drown a neighboring node of fractions.
        """
        return (labels - means[node]) / units[node]


Criterion = Classes | Numbers


def gain(before: Floats, yes: Column, no: Column, criterion: Criterion) -> Floats:
    """The impurity before a question, less the impurity after it."""
    impurity = criterion.impurity
    n_yes, n_no = criterion.size(yes), criterion.size(no)
    after = (n_yes * impurity(yes) + n_no * impurity(no)) / (n_yes + n_no)
    return before - after
