"""Which rows a cluster of a hierarchy holds, and what they are called."""

from workings.core.checks import as_values, check_same_length
from workings.methods.hierarchies.model import AgglomerativeClustering
from workings.tables.arrays import Data


def row_names(model: AgglomerativeClustering, names: Data) -> list[str]:
    """The reader's names, or those in a table of distances, or else the rows' numbers from 1."""
    if names is not None:
        given = as_values(list(names) if isinstance(names, str) else names, "names")
        check_same_length(X=model.rows_, names=given)
        return [str(name) for name in given.tolist()]
    if model.metric == "precomputed" and model.named_:
        return model.columns_
    return [str(row + 1) for row in range(len(model.rows_))]


def lined_up(model: AgglomerativeClustering) -> tuple[list[int], list[tuple[slice, slice]]]:
    """The rows in an order that keeps every cluster together, and each merge's two stretches."""
    members = {row: [row] for row in range(len(model.rows_))}
    sizes = []
    for merge in model.merges_:
        sizes.append((len(members[merge.a]), len(members[merge.b])))
        members[merge.a] += members.pop(merge.b)
    place = {row: at for at, row in enumerate(members[0])}
    stretches = []
    for merge, (size_a, size_b) in zip(model.merges_, sizes, strict=True):
        border = place[merge.b]
        stretches.append((slice(border - size_a, border), slice(border, border + size_b)))
    return members[0], stretches
