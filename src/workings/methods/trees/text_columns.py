"""Questions about text. `outlook is sunny` asks about a column that holds 1 for sunny rows."""

import numpy as np

from workings.core.checks import as_features, has_names
from workings.core.estimator import Estimator
from workings.core.labels import factorize
from workings.tables.arrays import Data, Floats
from workings.tables.columns import as_array, is_missing, is_text
from workings.tables.formatting import exact_number
from workings.tables.table import Table

Subject = tuple[str, str | None]  # a column's name, and for text, one of its categories

MOST_CELLS = 50_000_000


class AsksAboutText(Estimator):
    """An estimator that takes text columns as they are, and gives each category a column."""

    subjects_: list[Subject]  # what each column of its matrix of features is about

    def learn_features(self, X: Data, gaps: bool = False) -> Floats:
        if not has_names(X) and not is_text(as_array(X, "X")):
            features = super().learn_features(X)
            self.subjects_ = [(name, None) for name in self.columns_]
            return features
        table, self.subjects_ = self.learn_table(X), []
        for name, column in table.items():
            categories = factorize(column)[0].tolist() if is_text(column) else []
            self.subjects_ += [(name, category) for category in categories or [None]]
            self._check_categories(name, len(categories), len(table))
        return self._matrix(table)

    def match_features(self, X: Data, gaps: bool = False) -> Floats:
        self.check_fitted()
        if all(category is None for _, category in self.subjects_):
            return super().match_features(X)
        return self._matrix(self.match_table(X))

    def question(self, subject: int, value: float) -> str:
        """A question with every digit of its value, so that it reads just as a tree asks it."""
        name, category = self.subjects_[subject]
        return f"{name} >= {exact_number(value)}" if category is None else f"{name} is {category}"

    def by_column(self, amounts: Floats) -> Floats:
        """Add up an amount for each subject into one for each of the reader's columns."""
        place = {name: at for at, name in enumerate(self.columns_)}
        return np.bincount([place[name] for name, _ in self.subjects_], amounts).astype(float)

    def _matrix(self, table: Table) -> Floats:
        numeric = [name for name, category in self.subjects_ if category is None]
        if len(numeric) == len(self.subjects_):
            return as_features(table, type(self).__name__)[0]
        numbers = iter(as_features(table, type(self).__name__, numeric)[0].T if numeric else ())
        coded = {name: self._coded(table, name) for name in table if name not in numeric}
        features = np.empty((len(table), len(self.subjects_)), order="F")
        for at, (name, category) in enumerate(self.subjects_):
            if category is None:
                features[:, at] = next(numbers)
            else:
                code_of, codes = coded[name]
                features[:, at] = codes == code_of.get(category, -1)
        return features

    def _coded(self, table: Table, name: str) -> tuple[dict[str, int], Data]:
        column, user = table[name], type(self).__name__
        if (gaps := is_missing(column)).any():
            raise ValueError(
                f"Column {name!r} has a missing value in row {gaps.argmax() + 1}, but {user} needs "
                "an answer in every row. Fill the gaps with SimpleImputer."
            )
        if not is_text(column):
            raise ValueError(
                f"Column {name!r} holds numbers ({column[0]}, row 1), but it held text when {user} "
                "was fitted. Pass it as text."
            )
        categories, codes = factorize(column)
        return {category: code for code, category in enumerate(categories.tolist())}, codes

    def _check_categories(self, name: str, n_categories: int, n_rows: int) -> None:
        is_too_large = n_categories > 0 and n_rows * len(self.subjects_) > MOST_CELLS
        if n_categories > max(20, n_rows / 2) or is_too_large:
            raise ValueError(
                f"Column {name!r} holds {n_categories:,} different texts in {n_rows:,} rows, too "
                f"many for {type(self).__name__} to ask about one by one. If they are names, drop "
                "the column. If they are numbers, convert them. Otherwise merge the rare ones."
            )
