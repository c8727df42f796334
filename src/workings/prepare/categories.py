"""Look up values in a list of categories, and check such lists."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import repeat
from typing import Any, NoReturn, TypeAlias

import numpy as np

from workings.core.labels import factorize
from workings.prepare.transformer import column_name
from workings.tables.arrays import Bools, Column, Ints
from workings.tables.columns import as_column, as_text, is_missing, is_text
from workings.tables.formatting import listing
from workings.tables.table import Table

Categories: TypeAlias = Mapping[Any, Sequence[Any]] | None

GAP, UNSEEN = -1, -2  # codes that are no category's position


def codes_in(categories: list[Any], column: Column) -> Ints:
    """Each value's position among the categories, or else GAP or UNSEEN."""
    position = {None: GAP} | {category: at for at, category in enumerate(categories)}
    if is_text(column):
        return np.fromiter(map(position.get, column.tolist(), repeat(UNSEEN)), dtype=np.intp)
    values, codes = factorize(column)
    return np.array([*(position.get(value, UNSEEN) for value in values.tolist()), GAP])[codes]


def given_categories(table: Table, categories: Categories) -> dict[str, list[Any]]:
    """The lists that a reader gave, checked, by column name."""
    if categories is None:
        return {}
    if not isinstance(categories, Mapping) or not all(map(_is_list, categories.values())):
        raise ValueError(
            "categories must give a list for each column, as in {'cut': ['Fair', 'Good']}, "
            f"but got {categories!r}."
        )
    given = {}
    for key, listed in categories.items():
        name = column_name(table, key)
        values = as_column(list(listed), f"The list of categories for {name!r}")
        if not len(values) or is_missing(values).any() or len(set(values)) < len(values):
            raise ValueError(
                f"The categories for {name!r} are {listing(values)}. "
                "List each value once, and leave out gaps."
            )
        are_codes = is_text(table[name]) and not is_text(values)
        given[name] = (as_text(values) if are_codes else values).tolist()
    return given


def refuse_unlisted(name: str, column: Column, unlisted: Bools, listed: list[Any]) -> NoReturn:
    """Name the first value that a reader's list of categories lacks."""
    raise ValueError(
        f"Column {name!r} holds {listing(column[unlisted][:1])} (row {unlisted.argmax() + 1}), "
        f"but its categories are {listing(listed)}. Add it to the list, or mend its spelling "
        "with unify_spellings."
    )


def _is_list(values: Any) -> bool:
    """Whether values come in an order. A set has none."""
    return isinstance(values, Iterable) and not isinstance(values, str | Set)
