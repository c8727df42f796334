"""Sorting a table's columns into the label, the features, and those that cannot help."""

from collections.abc import Collection

from workings.core.checks import as_table, as_values
from workings.core.labels import factorize
from workings.prepare.identifiers import different_values, is_named_id, is_repeated_id, is_row_id
from workings.prepare.spelling import lookalikes
from workings.tables.arrays import Column, Data
from workings.tables.columns import as_text, is_categorical, is_missing, is_text
from workings.tables.formatting import listing
from workings.tables.table import Table, named_columns

MOST_CATEGORIES = 100


def features_and_label(table: Data, label: str, keep: Collection[str] = ()) -> tuple[Table, Column]:
    """Split a table into the features X and the labels y, without what a model cannot learn from.

    Rows with no label are left out. So are columns that are nearly empty, never vary, only
    identify a row, or have too many categories. A column with one mark or a blank in each row is
    kept, as text. `explain.roles` shows each decision.

    Two things get a question. One is labels such as 'Yes' and 'yes', which may be one class or two.
    The other is an id that repeats, as when a patient has several rows, since shuffled folds would
    then test a model on patients it has seen. Such an id is known by its name, or by having 20 or
    more values that each go with a label of their own.

    Args:
        table: The rows, with named columns.
        label: The name of the column to predict.
        keep: Columns to use as features whatever they look like. Naming the label here keeps its
            spellings apart.

    Examples:
        >>> homes = Table({"id": [1, 2, 3], "area": [50, 80, 65], "rent": [700, 990, None]})
        >>> X, y = features_and_label(homes, "rent")
        >>> X.columns, y.tolist()
        (['area'], [700.0, 990.0])
    """
    rows = labeled_rows(table, label)
    if question := open_question(rows, label, keep):
        raise ValueError(question)
    reasons = reasons_to_leave_out(rows, label, keep)
    features = rows.drop(label, *reasons)
    if not features.columns:
        why = "".join(f" Column {name!r} is left out: {why}." for name, why in reasons.items())
        raise ValueError(
            f"No column is left to predict {label!r} from.{why} Add a column that describes "
            "each row, or name one in keep=[...]."
        )
    marks = {name: as_text(column) for name, column in features.items() if _is_mark(column)}
    return features.with_columns(marks), rows[label]


def labeled_rows(table: Data, label: str) -> Table:
    """The rows that have a label. A label is never filled in, since that would invent the truth."""
    if not isinstance(label, str):
        raise ValueError(f"label must be a column's name, but got a {type(label).__name__}.")
    rows = as_table(table)
    known = ~is_missing(rows[label])
    if not known.any():
        raise ValueError(
            f"Column {label!r} is empty, so there is nothing to learn. Choose another."
        )
    given = named_columns(table)[label] if hasattr(table, "columns") else None
    if is_categorical(given) and different_values(rows[label]) == 2:
        rows[label] = as_values(given)  # 0 and 1 are classes already, and stay numbers
    return rows[known]


def open_question(rows: Table, label: str, keep: Collection[str]) -> str:
    """What only the reader can settle about these rows, if there is anything."""
    if label not in _names(keep) and (groups := lookalikes(factorize(rows[label])[0])):
        return (
            f"The label {label!r} has {listing(groups[0])}, which differ only in capitals or "
            f"spaces. If they are different classes, pass keep={[label]}. If they are one class, "
            f"first use table = unify_spellings(table, {label!r})."
        )
    if suspects := repeated_ids(rows, label, keep):
        name = suspects[0]
        return (
            f"Column {name!r} looks like an id that repeats: {different_values(rows[name]):,} "
            f"values in {len(rows):,} rows. With one person's rows on both sides of a split, a "
            "model scores well just by recognizing them, even without this column.\n"
            f"To keep one row for each, first use table = drop_duplicates(table, {name!r}).\n"
            f"To use all rows, pass keep={[name]}, and give compare_models X.drop({name!r}) and "
            f"cv=list(GroupKFold().split(X, y, X[{name!r}])), with scikit-learn's GroupKFold.\n"
            f"If it is an ordinary feature, whose values new rows will share, pass keep={[name]}."
        )
    return ""


def repeated_ids(rows: Table, label: str, keep: Collection[str]) -> list[str]:
    """The columns that seem to be repeated ids and are not kept, the likeliest first.

    A patient's height repeats just as the patient's id does. So once the reader has answered for
    one column, only a telling name raises the question again.
    """
    ranks = factorize(rows[label])[1]
    found = [n for n in rows if n != label and is_repeated_id(n, rows[n], ranks)]
    named = [name for name in found if is_named_id(name, rows[name])]
    unnamed = [name for name in found if name not in named]
    unnamed.sort(key=lambda name: -different_values(rows[name]))
    is_answered = any(name in _names(keep) for name in found)
    suspects = named if is_answered or named else unnamed[:1]
    return [name for name in suspects if name not in _names(keep)]


def reasons_to_leave_out(rows: Table, label: str, keep: Collection[str]) -> dict[str, str]:
    """For each column that should not be a feature, the reason. The labels play no part in this."""
    others = rows.drop(label, *_names(keep))
    return {name: reason for name, column in others.items() if (reason := _reason(name, column))}


def _names(keep: Collection[str]) -> Collection[str]:
    return [keep] if isinstance(keep, str) else keep


def _is_mark(column: Column) -> bool:
    """Whether a column of numbers holds one value or a gap in each row, as ticked boxes do."""
    return not is_text(column) and bool(is_missing(column).any()) and different_values(column) == 1


def _reason(name: str, column: Column) -> str:
    n_known, n_different = int((~is_missing(column)).sum()), different_values(column)
    gap_is_category = (is_text(column) or n_different == 1) and n_different < n_known
    if n_known < len(column) / 5 and not gap_is_category:
        return "nearly empty"
    if n_different == 1:
        return "one value" if n_known == len(column) else ""
    if is_row_id(name, column, n_known, n_different):
        return "an id"
    too_many = n_different > min(MOST_CATEGORIES, max(10, n_known / 2))
    return "many categories" if is_text(column) and too_many else ""
