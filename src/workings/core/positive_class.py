"""Which class counts as positive: the one that the reader names, or that the labels settle."""

from typing import Any

import numpy as np

from workings.tables.arrays import Column
from workings.tables.columns import is_text
from workings.tables.formatting import listing

NUMBER_PAIRS = [(0, 1), (-1, 1)]  # False and True count as 0 and 1
WORD_PAIRS = [
    ("no", "yes"),
    ("false", "true"),
    ("negative", "positive"),
    ("n", "y"),
    ("0", "1"),
    ("-1", "1"),
]


def settled_positive(classes: Column) -> Any:
    """The positive class if the labels leave no doubt, even if no row has it. Otherwise None."""
    names = classes.tolist()
    if not is_text(classes):
        is_settled = any(set(names) <= set(pair) for pair in NUMBER_PAIRS)
        return classes.dtype.type(1).item() if is_settled else None
    spelling = {name.strip().lower(): name for name in names}
    for negative, positive in WORD_PAIRS:
        if len(spelling) == len(names) and spelling.keys() <= {negative, positive}:
            return spelling.get(positive, positive)
    return None


def find_positive(classes: Column, positive: Any) -> tuple[Any, int]:
    """The positive class, and its position among the sorted classes (-1 if no row has it).

    Only when the rows hold a single class may the positive one be absent; otherwise that is more
    likely a typing slip.
    """
    names = classes.tolist()
    if positive is None and (positive := settled_positive(classes)) is None:
        raise ValueError(_question(names))
    if np.ndim(positive) == 0:
        if positive in names:
            return names[names.index(positive)], names.index(positive)
        if len(names) == 1 and isinstance(positive, str) == is_text(classes):
            return positive, -1
    raise ValueError(f"positive must be one of the classes {listing(names)}, but got {positive!r}.")


def any_positive(classes: Column, positive: Any) -> Any:
    """What to pass to `find_positive` for a result that is the same for either of two classes."""
    is_open = positive is None and len(classes) <= 2 and settled_positive(classes) is None
    return classes.tolist()[-1] if is_open else positive


def _question(names: list[Any]) -> str:
    if len(names) == 1:
        return (
            f"Every row has the class {listing(names)}, so the rows do not show which class is the "
            "positive one. Name it with positive=..., even if no row has it."
        )
    if len(names) == 2:
        return (
            "This result depends on which class is the positive one, the one being looked for, and "
            f"the labels do not settle that. Pass positive={names[0]!r} or positive={names[1]!r}."
        )
    return (
        f"There are {len(names):,} classes ({listing(names)}), but this measure sets one class "
        f"against the rest. Name it, as in positive={names[-1]!r}."
    )
