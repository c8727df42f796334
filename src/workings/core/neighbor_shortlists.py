"""Rule out most rows as neighbors with a quick estimate of their distances."""

from collections.abc import Iterator

import numpy as np

from workings.core.distances import blocks
from workings.core.ties import allowance
from workings.tables.arrays import Column, Floats, Ints


class Screen:
    """Squared distances estimated by one matrix product, as |q|² - 2 q·x + |x|².

    In single precision that is quick but inexact, so it only ever rules rows out, with an
    allowance for the worst that rounding can do. Values must be scaled to about 1 or less.
    """

    def __init__(self, rows: Floats, queries: Floats, k: int) -> None:
        self.k = k
        center = np.median(rows[:: len(rows) // 64 + 1], axis=0)
        rows, queries = rows - center, queries - center
        row_sizes = np.einsum("rc,rc->r", rows, rows)
        self.query_sizes = np.einsum("qc,qc->q", queries, queries)
        self.row_terms = np.column_stack([rows, row_sizes]).astype(np.float32)
        self.query_terms = np.column_stack([-2 * queries, np.ones(len(queries))]).astype(np.float32)
        self.largest = 2 * np.sqrt(rows.shape[1])  # the length of any query, before centering
        self.rounding = (rows.shape[1] + 4) * float(np.finfo(np.float32).eps)

    def shortlists(self, group: Ints, candidates: Ints) -> Iterator[tuple[Ints, Ints, Floats]]:
        """For a group of queries, block by block: the queries, their shortlists and their reach.

        A query's shortlist holds its k nearest candidates and a few others, in order of position,
        filled up with the position after the last row. None of the k is beyond its reach.
        """
        n_rows = len(self.row_terms)
        terms = self.row_terms.take(candidates, axis=0).T
        # Blocks of a quarter of the usual size stay in the processor's cache.
        for block in blocks(len(group), 4 * len(candidates), least=32):
            asked = group[block]
            sizes = self.query_sizes[asked]
            estimates = self.query_terms.take(asked, axis=0) @ terms  # all but |q|²
            kth = at_least_kth_smallest(estimates, self.k)
            limits = kth + self.rounding * (12 * sizes + 3 * np.abs(kth)) + 1e-35
            reach = np.sqrt(np.maximum(limits + sizes, 0))
            limits += 4 * reach * allowance(reach, self.largest)  # rows that tie with the last
            passed = np.flatnonzero(estimates <= limits.astype(np.float32)[:, np.newaxis])
            query, place = np.divmod(passed, len(candidates))
            yield asked, one_line_each(query, candidates[place], n_rows), limits + sizes


def at_least_kth_smallest(values: Column, k: int) -> Column:
    """For each line, a number that k of its values do not exceed, and few others.

    The values are dealt into piles. If k piles each hold a value that low, there are k such values.
    """
    n_lines, n_values = values.shape
    n_piles = min(n_values, max(5 * k, 128, n_values // 64))
    lowest = values[:, : n_values - n_values % n_piles].reshape(n_lines, -1, n_piles).min(axis=1)
    lowest.partition(k - 1, axis=1)
    return lowest[:, k - 1]


def one_line_each(query: Ints, position: Ints, filler: int) -> Ints:
    """Turn pairs of a query and a row's position, in order of query, into a sorted line each."""
    counts = np.bincount(query)
    has_entry = np.arange(counts.max()) < counts[:, np.newaxis]
    lines = np.full(has_entry.shape, filler)
    lines[has_entry] = position
    lines.sort(axis=1)
    return lines
