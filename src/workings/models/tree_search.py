"""The search for the best question, in all the nodes of one depth at once.

A question is `column >= value`, for a value that occurs in the node. `columns` always has a line
for each column to try and a position for each node, so that nodes can try different columns.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from workings.core.arrays import Column, Floats, Ints
from workings.models.impurity import gain
from workings.models.tree_nodes import Nodes

ROUNDING = 1e-9  # gains that differ by less than this share of the impurity are equal
BATCH = 60_000  # counts to work on together: enough to keep NumPy busy, few enough for the cache


@dataclass
class Questions:
    """A list of questions: where each is asked, what it asks, and how it divides the labels."""

    node: Ints
    column: Ints
    value: Floats
    yes: Column
    no: Column
    gain: Floats

    def __getitem__(self, picked: Any) -> Self:
        return type(self)(*(part[..., picked] for part in vars(self).values()))


def best_questions(nodes: Nodes, columns: Ints | None = None) -> Questions:
    """Try every question in every node, and keep each node's best."""
    finalists = []
    for some_columns in batches(nodes, columns):
        questions = all_questions(nodes, some_columns)
        finalists.append(highest_gain(nodes, questions))
    return highest_gain(nodes, joined(finalists))


def all_questions(nodes: Nodes, columns: Ints) -> Questions:
    """Every question about these columns, with its gain."""
    node, column, value, no = sweep(nodes, columns)
    yes = nodes.tally.take(node, axis=1) - no
    gains = gain(nodes.impurity[node], yes, no, nodes.criterion)
    return Questions(node, column, value, yes, no, gains)


def highest_gain(nodes: Nodes, questions: Questions) -> Questions:
    """Each node's question of highest gain. Of equals, the one that is listed first."""
    highest = np.zeros(len(nodes))
    np.maximum.at(highest, questions.node, questions.gain)
    enough = highest - ROUNDING * nodes.impurity
    tied = np.flatnonzero(questions.gain >= enough[questions.node])
    _, first = np.unique(questions.node[tied], return_index=True)
    return questions[tied[first]]


def sweep(nodes: Nodes, columns: Ints) -> tuple[Ints, Ints, Floats, Column]:
    """The node, column and value of each possible question, and a tally of the rows that say no.

    With a node's rows lined up by a column, those that say no to a value are the ones before it.
    So one running total gives the tallies of all the questions, and no row is counted twice.
    """
    training, n_rows = nodes.training, len(nodes.rows)
    cells = lined_up(nodes, columns).ravel()
    values, node = training.values[cells], np.tile(nodes.node, len(columns))
    labels = nodes.labels_of(training.row_at[cells], node)

    # A run is the rows of one node that have the same value in one column.
    starts_node = np.diff(node, prepend=-1) != 0
    starts_node[:: max(n_rows, 1)] = True
    starts_run = starts_node.copy()
    starts_run[1:] |= values[1:] != values[:-1]
    run, start = np.cumsum(starts_run), np.flatnonzero(starts_run)
    before = nodes.criterion.tally(labels, run, len(start) + 1)
    np.cumsum(before, axis=1, out=before)

    first_run = np.maximum.accumulate(np.arange(len(start)) * starts_node[start])
    n_no = start - start[first_run]
    n_yes = nodes.sizes[node[start]] - n_no
    allowed = np.flatnonzero(np.minimum(n_no, n_yes) >= training.smallest_leaf)
    no = before.take(allowed, axis=1) - before.take(first_run[allowed], axis=1)
    cut = start[allowed]
    return node[cut], cells[cut] // training.n_rows, values[cut], no


def lined_up(nodes: Nodes, columns: Ints) -> Ints:
    """Positions in `Training.values`: for each column, each node's rows in rising order.

    Adding a multiple of the table's length to each row's place keeps the nodes apart, so one sort
    of small whole numbers puts every node in order.
    """
    n_rows = nodes.training.n_rows
    column_start = (columns * n_rows).take(nodes.node, axis=1)
    node_start = nodes.node.astype(np.int32 if len(nodes) * n_rows < 2**31 else np.int64) * n_rows
    places = np.sort(node_start + nodes.training.place[column_start + nodes.rows], axis=1)
    return column_start + (places - node_start).astype(np.intp)


def batches(nodes: Nodes, columns: Ints | None) -> list[Ints]:
    """The columns (by default all of them) a few at a time, so that memory stays bounded."""
    if columns is None:
        columns = np.arange(nodes.training.n_columns)[:, np.newaxis].repeat(len(nodes), axis=1)
    step = 1 + BATCH // (1 + len(nodes.rows) * nodes.criterion.width)
    return [columns[at : at + step] for at in range(0, len(columns), step)]


def joined(lists: list[Questions]) -> Questions:
    """Several lists of questions as one, in the same order."""
    parts = zip(*(vars(questions).values() for questions in lists), strict=True)
    return Questions(*(np.concatenate(part, axis=-1) for part in parts))
