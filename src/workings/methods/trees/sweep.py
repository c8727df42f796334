"""Find every place where a column can cut a node, and tally the rows below it, without recounting.

With a node's rows lined up by a column, those that say no to a value are the ones before it. So
one running total along the line gives the tallies of all the questions.
"""

from collections.abc import Iterator

import numpy as np

from workings.methods.trees.nodes import Nodes
from workings.methods.trees.tallies import Criterion
from workings.tables.arrays import Bools, Column, Floats, Ints

BATCH = 120_000  # numbers to work on together: enough to keep NumPy busy, few enough to cache

Cuts = tuple[Ints, Floats, Column]  # each cut's stretch and value, and a tally of all before it


def sweep(nodes: Nodes, columns: Ints | None) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
    """In batches, the node, column and value of each question, and a tally of who says no.

    By default every node tries every column. Otherwise `columns` has a line for each try, which
    names a column for each node.
    """
    if columns is None:
        columns = np.arange(nodes.training.n_columns)[:, np.newaxis].repeat(len(nodes), axis=1)
    step = 1 + BATCH // (1 + 3 * len(nodes.rows))
    for at in range(0, len(columns), step):
        tried = columns[at : at + step]
        # The line is made of stretches: one for each node, for each column tried.
        node_of = np.tile(np.arange(len(nodes)), len(tried))
        tallies = np.tile(nodes.tally, len(tried))
        before_stretch = np.cumsum(tallies, axis=1) - tallies
        for stretch, value, before_cut in cuts_of_rows(nodes, tried):
            no = before_cut - before_stretch.take(stretch, axis=1)
            yield node_of.take(stretch), tried.take(stretch), value, no


def cuts_of_rows(nodes: Nodes, tried: Ints) -> Iterator[Cuts]:
    """Sort the rows into line, and cut wherever the value changes."""
    training, criterion = nodes.training, nodes.criterion
    line = lined_up(nodes, tried)
    values = training.sorted_values.take(line)
    labels = criterion.recoded(training.sorted_labels.take(line), nodes.node)
    is_cut = np.zeros(line.shape, dtype=bool)
    is_cut[:, 1:] = (values[:, 1:] != values[:, :-1]) & leaves_enough(nodes)[1:]
    if training.skips_hopeless:
        is_cut[:, 1:-1] &= ~hopeless(is_cut, labels)
    stretch_of = np.arange(tried.size).repeat(np.tile(nodes.sizes, len(tried)))
    for cuts, before_cut in running_tallies(labels.ravel(), is_cut.ravel(), criterion):
        yield stretch_of.take(cuts), values.take(cuts), before_cut


def leaves_enough(nodes: Nodes) -> Bools:
    """Whether a cut just before each row of the line leaves enough rows on both sides."""
    head = np.minimum(nodes.sizes, nodes.training.min_leaf)
    middle = np.maximum(nodes.sizes - 2 * nodes.training.min_leaf + 1, 0)
    lengths = np.column_stack([head, middle, nodes.sizes - head - middle])
    return np.tile([False, True, False], len(nodes)).repeat(lengths.ravel())


def hopeless(is_cut: Bools, labels: Column) -> Bools:
    """The cuts that only part two rows of the same label, with another cut on either side.

    As rows of one label cross over, the gain may fall and then rise, but never the reverse. So
    the best question is never in the middle of such a run.
    """
    return (labels[:, :-2] == labels[:, 1:-1]) & is_cut[:, :-2] & is_cut[:, 2:]


def lined_up(nodes: Nodes, columns: Ints) -> Ints:
    """Positions in `Training.sorted_values`: for each try, each node's rows in rising order.

    Adding a multiple of the table's length to each row's place keeps the nodes apart, so one sort
    of small whole numbers puts every node in order.
    """
    n_rows = nodes.training.n_rows
    column_start = (columns * n_rows).repeat(nodes.sizes, axis=1)
    node_start = nodes.node.astype(np.int32 if len(nodes) * n_rows < 2**31 else np.int64) * n_rows
    places = nodes.training.place.take(column_start + nodes.rows) + node_start
    places.sort(axis=1)
    return column_start + (places - node_start)


def running_tallies(
    labels: Column, is_cut: Bools, criterion: Criterion
) -> Iterator[tuple[Ints, Column]]:
    """In batches, the positions of the cuts and a tally of all the labels before each."""
    all_cuts = np.flatnonzero(is_cut)
    step = 1 + BATCH // (criterion.width + 6)  # a question holds a few numbers beside its tally
    start, so_far = 0, np.zeros((criterion.width, 1), dtype=np.int64)
    for at in range(0, max(1, len(all_cuts)), step):
        cuts = all_cuts[at : at + step]
        end = int(cuts[-1]) if len(cuts) else 0
        next_cut = np.cumsum(is_cut[start:end], dtype=np.intp) - (at > 0)
        between = criterion.tally(labels[start:end], next_cut, len(cuts))
        between[:, :1] += so_far
        before = np.cumsum(between, axis=1, out=between)
        yield cuts, before
        start, so_far = end, before[:, -1:]
