"""How much a row of each class counts while a model learns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from workings.core.settings import check_number
from workings.tables.arrays import Column, Floats, Ints
from workings.tables.formatting import listing


def class_weights(class_weight: Any, classes: Column, codes: Ints) -> Floats | None:
    """A weight for each class, or None if all count alike.

    "balanced" gives every class the same total weight. In a dictionary, a class that is left out
    has a weight of 1.
    """
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return len(codes) / (len(classes) * np.bincount(codes))
    names = classes.tolist()
    if not isinstance(class_weight, Mapping) or not class_weight.keys() <= set(names):
        raise ValueError(
            f"class_weight must be None, 'balanced', or a dictionary such as {{{names[-1]!r}: 5}} "
            f"whose keys are among the classes {listing(names)}, but got {class_weight!r}."
        )
    for name, weight in class_weight.items():
        check_number(f"The class_weight of {name!r}", weight, low=0, ends=False)
    return np.array([class_weight.get(name, 1) for name in names], dtype=float)
