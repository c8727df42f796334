"""Help for readers who are used to pandas."""

from workings.tables.arrays import Data

INSTEAD = {
    "table[0:5] for rows and table['a'] for a column": ["loc", "iloc", "at", "iat"],
    "table[table['a'] > 0]": ["query", "filter"],
    "table[-5:]": ["tail"],
    "table.sort_by('a')": ["sort_values", "sort"],
    "table.with_columns({'a': values})": ["assign"],
    "numpy.asarray(table)": ["values", "to_numpy"],
    "workings.describe(table)": ["describe", "info", "dtypes", "mean", "std", "min", "max"],
    "workings.correlations(table)": ["corr"],
    "workings.is_missing(table['a'])": ["isna", "isnull"],
    "workings.drop_missing(table)": ["dropna"],
    "workings.drop_duplicates(table)": ["drop_duplicates"],
    "workings.SimpleImputer().fit_transform(table)": ["fillna"],
}
ADVICE = {name: f"Use {code}." for code, names in INSTEAD.items() for name in names}


def advice_for(attribute: str) -> str:
    """What to write in the place of a data frame's attribute that a Table lacks."""
    return ADVICE.get(attribute, "For all that pandas can do, start from table.to_pandas().")


def check_same_order(*inputs: Data) -> None:
    """Refuse pandas inputs with the same index in different orders, since we pair by position."""
    parts = [part for each in inputs for part in (each.values() if type(each) is dict else [each])]
    indexes = [values.index for values in parts if hasattr(type(values), "iloc")]
    for index in indexes[1:]:
        first = indexes[0]
        if len(index) != len(first) or index.equals(first):
            continue
        if first.isin(index).all() and index.isin(first).all():
            raise ValueError(
                "The pandas inputs have the same index, but in different orders, and rows are "
                "paired by position. Put them in one order, as in y.loc[X.index]. If the positions "
                "are right as they are, pass y.to_numpy()."
            )
