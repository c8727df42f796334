"""Find nearest neighbors without measuring every distance.

Three shortcuts each set aside rows that cannot be among the nearest: spare copies of a row, boxes
that are too far away, and rows whose estimated distance is too large. `nearest_first` then ranks
the few that are left, so the answer is exactly the one that it would give on all rows.
"""

from collections.abc import Iterator

import numpy as np

from workings.core.distances import blocks, manhattan_distances, nearest_first
from workings.core.neighbor_boxes import Boxes, from_each_line, pack
from workings.core.neighbor_shortlists import Screen, at_least_kth_smallest, one_line_each
from workings.core.ties import at_most
from workings.tables.arrays import Floats, Ints

FEW_PAIRS = 20_000  # up to here, measuring every distance is quickest
FEW_COLUMNS = 15  # with more, nearly every box is near every other
ROWS_IN_A_BOX = 64
QUERIES_IN_A_GROUP = 160
FAR_AWAY = 8.0  # in every column, where all values lie between -2 and 2


def nearest_rows(
    rows: Floats, queries: Floats, k: int, metric: str = "euclidean"
) -> tuple[Floats, Ints]:
    """For each query, the distances and positions of its k nearest rows, nearest first.

    Of equally distant rows, the earlier comes first. All values must be finite.
    """
    # Dividing by a power of two changes no digit, and keeps the squares from overflowing.
    unit = 2.0 ** (np.frexp(max(np.abs(rows).max(), np.abs(queries).max()))[1].item() - 1)
    rows, queries = np.divide(rows, unit, order="C"), np.divide(queries, unit, order="C")
    if len(rows) * len(queries) <= FEW_PAIRS:
        distances, positions = nearest_first(rows, queries, k, metric)
        return distances * unit, positions

    kept = without_spare_copies(rows, k)
    rows = rows.take(kept, axis=0)
    with_filler = np.vstack([rows, np.full(rows.shape[1], FAR_AWAY)])
    distances = np.empty((len(queries), k))
    positions = np.empty((len(queries), k), dtype=np.intp)
    search = manhattan_shortlists if metric == "manhattan" else all_shortlists
    for group, shortlists in search(rows, queries, k):
        for block in blocks(len(group), shortlists.shape[1] * rows.shape[1]):
            asked, listed = group[block], shortlists[block]
            found = with_filler.take(listed, axis=0)
            distances[asked], places = nearest_first(found, queries.take(asked, axis=0), k, metric)
            positions[asked] = from_each_line(listed, places)
    return distances * unit, kept[positions]


def without_spare_copies(rows: Floats, k: int) -> Ints:
    """The positions of all rows but those that come after k identical ones, and so never win.

    Sorting by an arbitrary mix of the columns brings identical rows together.
    """
    mix = rows @ np.cos(np.arange(rows.shape[1]))
    in_order = np.sort(mix)
    if np.count_nonzero(in_order[k:] == in_order[:-k]) <= k:
        return np.arange(len(rows))
    order = np.argsort(mix, kind="stable")
    ordered, places = rows.take(order, axis=0), np.arange(len(rows))
    is_new = (ordered[1:] != ordered[:-1]).any(axis=1) | (in_order[1:] != in_order[:-1])
    first_copy = np.maximum.accumulate(np.where(np.append(True, is_new), places, 0))
    return np.sort(order[places - first_copy < k])


def manhattan_shortlists(rows: Floats, queries: Floats, k: int) -> Iterator[tuple[Ints, Ints]]:
    """Blocks of queries, each query with a shortlist. This measures all rows, but sorts none."""
    by_column = np.asfortranarray(rows)
    for block in blocks(len(queries), 16 * len(rows)):
        distances = manhattan_distances(by_column, queries[block, np.newaxis])
        kth = at_least_kth_smallest(distances, k)[:, np.newaxis]
        passed = np.flatnonzero(at_most(distances, kth, given=2 * rows.shape[1]))
        query, position = np.divmod(passed, len(rows))
        yield np.arange(len(queries))[block], one_line_each(query, position, len(rows))


def all_shortlists(rows: Floats, queries: Floats, k: int) -> Iterator[tuple[Ints, Ints]]:
    """Groups of queries, each query with a shortlist. Its last one includes its k nearest rows.

    A group of queries that lie close together looks in the boxes within some reach of it, guessed
    from the group before. A query whose neighbors may lie beyond that reach looks again.
    """
    screen = Screen(rows, queries, k)
    use_boxes = rows.shape[1] <= FEW_COLUMNS and len(queries) > QUERIES_IN_A_GROUP
    if not use_boxes or len(rows) < 16 * max(k, ROWS_IN_A_BOX):
        for asked, lists, _ in screen.shortlists(np.arange(len(queries)), np.arange(len(rows))):
            yield asked, lists
        return

    boxes, guess = Boxes(rows, ROWS_IN_A_BOX), 0.0
    # Beyond three columns, large groups reach too many boxes for a closer look to rule out.
    group_size = QUERIES_IN_A_GROUP // (4 if boxes.are_small and rows.shape[1] > 3 else 1)
    for group in pack(queries, group_size) % len(queries):
        candidates, searched = boxes.around(queries.take(group, axis=0), guess, least=k)
        needed = []
        for asked, lists, reach in screen.shortlists(group, candidates):
            needed.append(reach)
            yield asked, lists
        reach = np.concatenate(needed)
        guess = 2 * np.sort(reach)[len(reach) // 2]
        unsure = group[reach >= searched]
        if len(unsure):
            candidates, _ = boxes.around(queries[unsure], reach.max(), least=k)
            for asked, lists, _ in screen.shortlists(unsure, candidates):
                yield asked, lists
