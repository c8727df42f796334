"""Line up a column that has many ties, without sorting.

Rows with the same value can never be parted, so they may as well stand in one pile. Every value in
a node's range gets a slot, each row drops into its own, and the piles are then already in order.
"""

import numpy as np

from workings.methods.trees.nodes import Nodes
from workings.tables.arrays import Column, Floats, Ints

MANY_TIES = 4  # rows for each distinct value
MOST_SLOTS = 16  # for each row; with more, sorting is quicker
MOST_NUMBERS = 2**21  # in the tallies of the piles

Cuts = tuple[Ints, Floats, Column]  # each cut's stretch and value, and a tally of all before it


def cuts_of_piles(nodes: Nodes, tried: Ints) -> list[Cuts] | None:
    """The cuts between piles of equal values, or None if piles would not pay."""
    training, criterion = nodes.training, nodes.criterion
    if not len(nodes.rows) or training.n_distinct[tried].mean() * MANY_TIES > training.n_rows:
        return None
    ranks = training.rank.take(nodes.column_starts(tried) + nodes.rows).ravel()
    sizes = np.tile(nodes.sizes, len(tried))
    stretches = np.flatnonzero(sizes)
    sizes = sizes[stretches]
    starts = np.cumsum(sizes) - sizes
    lowest = np.minimum.reduceat(ranks, starts)
    ranges = np.maximum.reduceat(ranks, starts) - lowest + 1
    n_slots = int(ranges.sum(dtype=np.int64))
    too_large = min(n_slots, len(ranks)) * criterion.width > MOST_NUMBERS
    if too_large or n_slots > MOST_SLOTS * len(ranks):
        return None

    first_slot = np.cumsum(ranges) - ranges
    shift = first_slot - lowest  # from a rank to its slot
    slots, pile = number_in_order(ranks + shift.repeat(sizes), n_slots)
    n_piles = np.diff(np.searchsorted(slots, first_slot), append=len(slots))
    tallies = criterion.tally(np.concatenate([nodes.labels] * len(tried)), pile, len(slots))
    running = np.cumsum(tallies, axis=1, out=tallies)

    # A stretch can be cut after each of its piles but the last.
    owner = np.arange(len(stretches)).repeat(n_piles - 1)
    after = np.arange(len(owner)) + owner
    if training.min_leaf > 1:
        n_no = criterion.size(running)[after] - starts[owner]
        roomy = np.minimum(n_no, sizes[owner] - n_no) >= training.min_leaf
        owner, after = owner[roomy], after[roomy]
    values = training.distinct_values.take(slots.take(after + 1) - shift.take(owner))
    return [(stretches.take(owner), values, running.take(after, axis=1))]


def number_in_order(slot: Ints, n_slots: int) -> tuple[Ints, Ints]:
    """The slots that are in use, and the position of each row's slot among them."""
    in_use = np.zeros(n_slots, dtype=bool)
    in_use[slot] = True
    used = np.flatnonzero(in_use)
    position = np.empty(n_slots, dtype=np.intp)
    position[used] = np.arange(len(used))
    return used, position.take(slot)
