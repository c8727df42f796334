"""Impurity and gain as a worked table writes them beside a cell."""

from collections.abc import Iterable, Sequence

import numpy as np

from workings.methods.trees.formulas import surprise
from workings.tables.arrays import Column
from workings.tables.column_terms import added
from workings.tables.terms import Operand, Term, apply, as_term


def impurity_term(criterion: str, group: Column, cells: Sequence[Term] = ()) -> Term:
    """A group's impurity, from its numeric labels or from its count of each class.

    `cells` are the cells that show those counts, if the table has them.
    """
    if criterion == "squared_error":
        center = group.mean()
        squares = added(lambda at: (as_term(group[at]) - center) ** 2, (group - center) ** 2)
        return squares / len(group)
    size, shares = group.sum(), group / group.sum()

    def count(at: int) -> Term:
        return cells[at] if cells else as_term(group[at])

    if criterion == "gini":
        classes = None if cells else np.flatnonzero(group)
        return 1 - added(lambda at: (count(at) / size) ** 2, shares**2, classes)
    return added(
        lambda at: count(at) / size * apply("log2", size / count(at)),
        shares * surprise(shares),
        np.flatnonzero(group),
    )


def gain_term(before: Operand, n_rows: Operand, sides: Iterable[tuple[Operand, Operand]]) -> Term:
    """The impurity before a question, less each side's share of the rows times its impurity."""
    return before - apply("+", *(as_term(size) / n_rows * score for size, score in sides))
