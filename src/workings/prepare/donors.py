"""Find the rows that are most like a row with gaps, and can lend it a value."""

import numpy as np

from workings.core.distances import blocks
from workings.core.neighbor_shortlists import at_least_kth_smallest
from workings.core.ties import allowance, places
from workings.tables.arrays import Bools, Floats, Ints


def distance_with_gaps(rows: Floats, others: Floats, units: Floats) -> Floats:
    """The typical difference between two rows, over the columns that both have.

    Measure each difference in its column's unit, square, average, and take the root.
    """
    squares = ((rows - others) / units) ** 2
    shared = ~np.isnan(squares)
    return np.sqrt(np.where(shared, squares, 0).sum(axis=-1) / shared.sum(axis=-1))


def nearest_donors(
    rows: Floats, units: Floats, has: Bools, queries: Floats, lacks: Bools, k: int
) -> Ints:
    """For each gap, the positions of the k nearest rows that have its column, nearest first.

    `has` and `lacks` say which columns each row can lend and each query needs. Gaps are taken
    query by query. Of equally distant rows the earlier comes first. A row that shares no column
    with the query cannot lend, and -1 stands in where too few can.
    """
    # Identical queries get identical answers. They are common just where ties make searching slow.
    keys = np.hstack([np.nan_to_num(queries, nan=np.inf), lacks]).copy(order="C")
    _, first, twin = np.unique(keys.view(f"V{keys[0].nbytes}").ravel(), True, True)
    query, column = np.nonzero(lacks[first])
    queries = queries[first]

    screen = GappyScreen(rows, units, has)
    donors = np.full((len(query), k), -1)
    for block in blocks(len(query), 4 * len(rows), least=8):
        gap, row = screen.shortlist(queries, query[block], column[block], k)
        distances = np.empty(len(gap))
        for part in blocks(len(gap), 4 * rows.shape[1]):
            asking = queries[query[block][gap[part]]]
            distances[part] = distance_with_gaps(asking, rows[row[part]], units)
        order = np.lexsort((places(distances), gap))  # stable, so ties keep the order of the rows
        rank = np.arange(len(gap)) - np.searchsorted(gap, gap)
        donors[block][gap[rank < k], rank[rank < k]] = row[order][rank < k]

    gap_number = np.zeros((len(first), lacks.shape[1]), dtype=np.intp)
    gap_number[query, column] = np.arange(len(query))
    return donors[gap_number[twin][lacks]]


class GappyScreen:
    """Squared distances estimated by a matrix product, as q² - 2qx + x² over the shared columns.

    That is quick but inexact, so it only rules rows out, with an allowance for rounding.
    """

    def __init__(self, rows: Floats, units: Floats, has: Bools) -> None:
        self.center, self.units = np.nanmean(rows, axis=0), units
        values, known = self._in_units(rows)
        # The last term is all that is left if no column is shared. Dividing it by 0 gives infinity.
        self.terms = np.vstack([known.T, -2 * values.T, values.T**2, np.full(len(rows), 1e-300)])
        self.known = known.T.copy()
        self.largest = (values**2).sum(axis=1).max()
        self.cannot_lend = np.where(has.T, 0, np.inf).copy(order="C")
        self.rounding = 8 * len(self.terms) * np.finfo(float).eps

    def shortlist(self, queries: Floats, query: Ints, column: Ints, k: int) -> tuple[Ints, Ints]:
        """Pairs of a gap and a row, in order, that include each gap's k nearest donors."""
        values, known = self._in_units(queries[query[0] : query[-1] + 1])
        estimates = np.hstack([values**2, values, known, np.ones((len(known), 1))]) @ self.terms
        with np.errstate(divide="ignore"):
            estimates /= known @ self.known
        line = query - query[0]
        for_gaps = self.cannot_lend[column]
        for gap, at in enumerate(line):
            for_gaps[gap] += estimates[at]
        rounding = self.rounding * ((values**2).sum(axis=1) + self.largest)
        kth = at_least_kth_smallest(for_gaps, k)
        limits = kth + rounding[line] + 4 * allowance(kth)  # rows that tie with the last pass too
        passed = for_gaps <= np.minimum(limits, np.finfo(float).max)[:, np.newaxis]
        return np.divmod(np.flatnonzero(passed), passed.shape[1])

    def _in_units(self, rows: Floats) -> tuple[Floats, Floats]:
        """The rows centered and scaled with 0 for a gap, and 1 wherever there is no gap."""
        known = ~np.isnan(rows)
        return np.where(known, (rows - self.center) / self.units, 0), known.astype(float)
