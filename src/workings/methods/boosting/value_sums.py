"""Find a shallow tree's best questions without putting any rows in order.

Each distinct value of each column gets a slot, once for all rounds. Adding up a node's labels slot
by slot then lines them up, and the trees' own questions and gains follow from running totals.
"""

from dataclasses import dataclass

import numpy as np

from workings.core.ties import allowance
from workings.methods.trees.nodes import Nodes, Training
from workings.methods.trees.questions import Questions, best_questions, highest_gain, joined
from workings.tables.arrays import Floats, Ints

BATCH = 30_000  # cells to work on together: enough to keep NumPy busy, few enough to cache
MOST_EMPTY = 16  # with more slots than this for each cell of X, sorting the rows is quicker


@dataclass
class Slots:
    """The distinct values of a few neighboring columns, one column after another."""

    first_column: int
    values: Floats
    starts: Ints  # each column's first slot
    of_rows: Ints  # for each column, each row's slot


def slots_of(training: Training, columns: slice) -> Slots:
    """Number the distinct values of columns that are already sorted."""
    ordered = training.sorted_values[columns]
    is_new = np.ones(ordered.shape, dtype=bool)
    is_new[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    slot = np.cumsum(is_new).reshape(ordered.shape) - 1
    of_rows = np.take_along_axis(slot, training.place[columns], axis=1)
    return Slots(columns.start, ordered[is_new], slot[:, 0].copy(), of_rows)


class SearchBySums:
    """Gives the questions of `best_questions` for numeric labels, but tallies no squares."""

    def __init__(self, training: Training) -> None:
        step = 1 + BATCH // training.n_rows
        firsts = range(0, training.n_columns, step)
        self.batches = [slots_of(training, slice(at, at + step)) for at in firsts]
        self.slots_per_cell = sum(len(s.values) for s in self.batches) / training.features.size
        self.no_questions = best_questions(training.root().only(np.array([False])))

    def __call__(self, nodes: Nodes) -> Questions:
        if len(nodes.rows) == 0:
            return self.no_questions
        if len(nodes) * self.slots_per_cell > MOST_EMPTY:
            return best_questions(nodes)
        # The rows of finished nodes are put in one more node, which is never looked at.
        node_of = np.full(nodes.training.n_rows, len(nodes))
        node_of[nodes.rows] = nodes.node
        labels = nodes.criterion.recoded(nodes.training.labels.take(nodes.rows), nodes.node)
        deviations = np.zeros(len(node_of))
        deviations[nodes.rows] = labels - (nodes.tally[1] / np.maximum(nodes.sizes, 1))[nodes.node]
        found = [finalists(nodes, slots, node_of, deviations) for slots in self.batches]
        return highest_gain(nodes, joined(found))


def finalists(nodes: Nodes, slots: Slots, node_of: Ints, deviations: Floats) -> Questions:
    """Each node's questions of highest gain about a few columns.

    Deviations from a node's mean add up to 0. So their running total starts afresh with every
    column, and if those that say no add up to s, the gain is s² / (n_no × n_yes).
    """
    width, n_columns = len(slots.values), len(slots.starts)
    keys = (slots.of_rows + node_of * width).ravel()
    counts = np.bincount(keys)[: len(nodes) * width]
    filled = np.flatnonzero(counts > 0)
    counts = counts.take(filled)
    sums = np.bincount(keys, np.tile(deviations, n_columns)).take(filled)

    # The filled slots make stretches: one for each column, for each node that has rows.
    asked = np.flatnonzero(nodes.sizes)
    starts = np.searchsorted(filled, np.add.outer(asked * width, slots.starts).ravel())
    lengths = np.append(starts[1:], len(filled)) - starts
    sizes = nodes.sizes[asked].repeat(n_columns).astype(float)
    n_from_here = np.cumsum(sizes).repeat(lengths) - (np.cumsum(counts) - counts)
    n_before = sizes.repeat(lengths) - n_from_here
    sum_before = np.cumsum(sums) - sums
    gains = sum_before**2 / np.maximum(n_before * n_from_here, 1)
    gains[np.minimum(n_before, n_from_here) < nodes.training.min_leaf] = -np.inf

    highest = np.maximum.reduceat(gains, starts[::n_columns]).clip(0)
    enough = highest - allowance(nodes.impurity[asked])
    best = np.flatnonzero(gains >= enough.repeat(n_columns).repeat(lengths))
    node, slot = np.divmod(filled[best], width)
    column = slots.first_column + np.searchsorted(slots.starts, slot, side="right") - 1
    no = np.array([n_before[best], sum_before[best]])
    yes = np.array([n_from_here[best], -sum_before[best]])
    return Questions(node, column, slots.values[slot], yes, no, gains[best])
