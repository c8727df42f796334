"""Give each category one spelling."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

import numpy as np

from workings.core.labels import factorize
from workings.prepare.transformer import Chosen, Transformer, choose_columns, number_columns
from workings.tables.arrays import Data
from workings.tables.formatting import counted


def bare(text: str) -> str:
    """What is left of a text when capitals and spaces are ignored."""
    return "".join(unicodedata.normalize("NFC", text).casefold().split())


class SpellingUnifier(Transformer):
    """Rewrite texts that differ only in capitals or spaces as their most frequent spelling.

    A tie goes to the spelling that comes first. Spaces at the ends are removed, and a text of
    nothing but spaces becomes a gap. New rows get the spellings of the training rows.

    Args:
        columns: The columns to unify. By default, all text columns. Leave out any in which capitals
            carry meaning, such as the genotypes 'Aa' and 'aa'.
        synonyms: Other texts to replace, as in `{"V. Good": "Very Good"}`. None makes a gap.

    Examples:
        >>> unifier = SpellingUnifier().fit({"cut": ["Fair", "fair", "Fair"]})
        >>> unifier.transform({"cut": [" FAIR", "Ideal"]})["cut"].tolist()
        ['Fair', 'Ideal']
    """

    def __init__(
        self, columns: Chosen = None, synonyms: Mapping[str, str | None] | None = None
    ) -> None:
        self.columns = columns
        self.synonyms = synonyms

    def learn(self, X: Data, y: Data) -> None:
        synonyms = {} if self.synonyms is None else self.synonyms
        if not isinstance(synonyms, Mapping) or not all(
            isinstance(old, str) and isinstance(new, str | None) for old, new in synonyms.items()
        ):
            raise ValueError(
                "synonyms must be a dictionary of texts, such as {'V. Good': 'Very Good'}, "
                f"but got {synonyms!r}."
            )
        table = self.learn_table(X)
        self.number_matrix(X, table, number_columns(table))
        chosen = choose_columns(table, self.columns, table)
        self.chosen_ = [name for name in chosen if name in self.text_]
        given: dict[str, str | None] = {bare(new): new for new in synonyms.values() if new}
        given |= {bare(old): new for old, new in synonyms.items()} | {"": None}
        self.spellings_ = {name: _commonest(table[name].tolist()) | given for name in self.chosen_}

    def transform(self, X: Data) -> Data:
        """The rows with one spelling for each category."""
        table, changed = self.match_table(X), {}
        for name, spellings in self.spellings_.items():
            texts, codes = factorize(table[name])
            unified = [spellings.get(bare(text), _tidy(text)) for text in texts]
            changed[name] = np.array([*unified, None], dtype=object)[codes]
        return self._with_changes(X, table, changed)

    def describe(self) -> str:
        lines = [
            f"{name}: {counted(len(set(spellings.values()) - {None}), 'spelling')} kept"
            for name, spellings in self.spellings_.items()
        ]
        return "\n".join(lines) or "No text column to unify."


def unify_spellings(
    table: Data, columns: Chosen = None, synonyms: Mapping[str, str | None] | None = None
) -> Data:
    """Give each category its most frequent spelling. See `SpellingUnifier`, the pipeline's step.

    Examples:
        >>> unify_spellings({"cut": ["fair", "Fair ", "Fair", "Good"]})["cut"].tolist()
        ['Fair', 'Fair', 'Fair', 'Good']
    """
    return SpellingUnifier(columns, synonyms).fit_transform(table)


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _commonest(texts: list[str | None]) -> dict[str, str | None]:
    """The most frequent spelling of each bare text."""
    counts: Counter[str] = Counter()
    for text, count in Counter(texts).items():
        if text is not None:
            counts[_tidy(text)] += count
    return {bare(text): text for text, _ in reversed(counts.most_common())}
