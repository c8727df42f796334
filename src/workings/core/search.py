"""Find nearest neighbors without measuring every distance.

Three shortcuts each set aside rows that cannot be among the nearest: spare copies of a row, boxes
that are too far away, and rows whose estimated distance is too large. `nearest_first` then ranks
the few that are left, so the answer is exactly the one that it would give on all rows.
"""

from collections.abc import Iterator

import numpy as np

from workings.core.arrays import Floats, Ints
from workings.core.boxes import corners, pack, squared_gaps
from workings.core.distances import blocks, nearest_first

FEW_PAIRS = 20_000  # up to here, measuring every distance is quickest
FEW_COLUMNS = 15  # with more, nearly every box is near every other
ROWS_IN_A_BOX = 32
QUERIES_IN_A_GROUP = 96


def nearest_rows(rows: Floats, queries: Floats, k: int) -> tuple[Floats, Ints]:
    """For each query, the distances and positions of its k nearest rows, nearest first.

    Of equally distant rows, the earlier comes first. All values must be finite.
    """
    # Dividing by a power of two changes no digit, and keeps the squares from overflowing.
    power = np.frexp(max(np.abs(rows).max(), np.abs(queries).max()))[1]
    rows, queries = np.ldexp(rows, -power, order="C"), np.ldexp(queries, -power, order="C")
    if len(rows) * len(queries) <= FEW_PAIRS:
        distances, positions = nearest_first(rows, queries, k)
        return np.ldexp(distances, power), positions

    kept = without_spare_copies(rows, k)
    rows = rows.take(kept, axis=0)
    with_filler = np.vstack([rows, np.full(rows.shape[1], np.inf)])
    distances = np.empty((len(queries), k))
    positions = np.empty((len(queries), k), dtype=np.intp)
    for group, shortlists in all_shortlists(rows, queries, k):
        for block in blocks(len(group), shortlists.shape[1] * rows.shape[1]):
            asked, listed = group[block], shortlists[block]
            found = with_filler.take(listed, axis=0)
            distances[asked], places = nearest_first(found, queries[asked], k)
            positions[asked] = np.take_along_axis(listed, places, axis=1)
    return np.ldexp(distances, power), kept[positions]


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


def all_shortlists(rows: Floats, queries: Floats, k: int) -> Iterator[tuple[Ints, Ints]]:
    """Groups of queries, each query with a sorted list of rows that includes its k nearest."""
    estimator = Estimates(rows, queries, k)
    for group, candidates in groups_and_candidates(rows, queries, estimator):
        terms = estimator.row_terms.take(candidates, axis=0)
        for block in blocks(len(group), len(candidates), least=32):
            estimates, limits = estimator.compare(group[block], terms)
            query, place = np.divmod(np.flatnonzero(estimates <= limits), len(candidates))
            counts = np.bincount(query)
            shortlists = np.full((len(counts), counts.max()), len(rows))
            shortlists[np.arange(counts.max()) < counts[:, np.newaxis]] = candidates[place]
            yield group[block], np.sort(shortlists, axis=1)


def groups_and_candidates(
    rows: Floats, queries: Floats, estimator: "Estimates"
) -> Iterator[tuple[Ints, Ints]]:
    """Groups of queries that lie close together, each with the rows in the boxes around it.

    The closest boxes show how far a group must reach for k neighbors. Any box beyond is skipped.
    """
    n_boxes_needed = 4 * estimator.k // ROWS_IN_A_BOX + 4
    is_small = len(rows) < 8 * n_boxes_needed * ROWS_IN_A_BOX or len(queries) < QUERIES_IN_A_GROUP
    if is_small or rows.shape[1] > FEW_COLUMNS:
        yield np.arange(len(queries)), np.arange(len(rows))
        return
    boxes = pack(rows, ROWS_IN_A_BOX)
    low, high = corners(rows, boxes)
    groups = pack(queries, QUERIES_IN_A_GROUP) % len(queries)
    group_low, group_high = corners(queries, groups)

    def rows_within(gaps: Floats, reach: float) -> Ints:
        members = boxes[gaps <= reach].ravel()
        return members[members < len(rows)]

    for at, group in enumerate(groups):
        gaps = squared_gaps(low, high, group_low[:, at, None], group_high[:, at, None])
        closest = rows_within(gaps, np.partition(gaps, n_boxes_needed)[n_boxes_needed])
        if len(closest) < estimator.k:  # those boxes held mostly stand-ins
            closest = np.arange(len(rows))
        yield group, rows_within(gaps, estimator.reach(group, closest))


class Estimates:
    """Squared distances estimated by one matrix product, as |q|² - 2 q·x + |x|².

    In single precision that is quick but inexact, so it only ever rules rows out, with an
    allowance for the worst that rounding can do.
    """

    def __init__(self, rows: Floats, queries: Floats, k: int) -> None:
        self.k = k
        center = np.median(rows[:: len(rows) // 64 + 1], axis=0)
        rows, queries = rows - center, queries - center
        row_sizes = np.einsum("rc,rc->r", rows, rows)
        self.query_sizes = np.einsum("qc,qc->q", queries, queries)[:, np.newaxis]
        self.row_terms = np.column_stack([rows, row_sizes]).astype(np.float32)
        self.query_terms = np.column_stack([-2 * queries, np.ones(len(queries))]).astype(np.float32)
        self.rounding = (rows.shape[1] + 4) * float(np.finfo(np.float32).eps)

    def compare(self, group: Ints, row_terms: Floats) -> tuple[Floats, Floats]:
        """Estimates for queries and rows, and for each query a limit that its k nearest are under.

        Rows are dealt into piles. If k piles each hold a row under some limit, so do k rows.
        Both results leave out |q|², which is the same for all of a query's rows.
        """
        estimates = self.query_terms[group] @ row_terms.T
        n_rows = len(row_terms)
        n_piles = min(n_rows, max(8 * self.k, n_rows // 32))
        piles = estimates[:, : n_rows - n_rows % n_piles].reshape(len(group), -1, n_piles)
        kth = np.partition(piles.min(axis=1), self.k - 1, axis=1)[:, self.k - 1, np.newaxis]
        sizes = self.query_sizes[group]
        allowance = self.rounding * (12 * sizes + 3 * np.abs(kth)) + 1e-35
        return estimates, (kth + allowance).astype(np.float32)

    def reach(self, group: Ints, rows: Ints) -> float:
        """A squared distance within which every query of a group has k of these rows."""
        terms = self.row_terms.take(rows, axis=0)
        parts = [group[block] for block in blocks(len(group), len(rows), least=32)]
        return max((self.compare(part, terms)[1] + self.query_sizes[part]).max() for part in parts)
