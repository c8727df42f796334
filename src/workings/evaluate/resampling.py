"""The bootstrap: how much would the weights differ in another sample of the same size?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from workings.core.checks import as_values, take_rows
from workings.core.estimator import clone
from workings.core.progress import progress
from workings.core.randomness import random_stream
from workings.core.settings import check_choice, check_whole
from workings.evaluate.held_out import named_weights
from workings.tables.arrays import Data, Floats, Ints
from workings.tables.formatting import counted, listing
from workings.tables.worked_table import WorkedTable


def resample(n_rows: int, random: "np.random.Generator") -> Ints:
    """Draw as many rows as there are, putting each one back."""
    return random.integers(n_rows, size=n_rows)


def resamples(n_rows: int, n_resamples: int, random_state: int | None) -> Iterator[Ints]:
    """The positions of the rows in each resample."""
    check_whole("n_resamples", n_resamples, least=2)
    random = random_stream(random_state, "bootstrap")
    return (resample(n_rows, random) for _ in progress(range(n_resamples), "resamples"))


@dataclass(repr=False, eq=False)
class BootstrapResults:
    """A model's weights on all rows and on each resample. It prints as a table.

    Attributes:
        estimates: The intercept and each weight, fitted on all rows.
        weights: The same, with one value for each resample.

    Examples:
        >>> from workings import LinearRegression
        >>> x = np.arange(50)
        >>> results = bootstrap_weights(LinearRegression(), x, 2 * x + x % 3)
        >>> low, high = results.interval("x")
        >>> low < 2 < high
        True
    """

    estimates: dict[str, float]
    weights: dict[str, Floats]

    def values(self, name: str) -> Floats:
        """One weight's value in each resample."""
        check_choice("The weight", name, self.weights)
        return self.weights[name]

    def standard_error(self, name: str) -> float:
        """The standard deviation of one weight over the resamples."""
        return float(self.values(name).std())

    def interval(self, name: str) -> tuple[float, float]:
        """The range that holds the middle 95% of one weight's values."""
        low, high = np.quantile(self.values(name), [0.025, 0.975]).tolist()
        return low, high

    def summary(self) -> WorkedTable:
        """Each weight with its standard error and its interval."""
        names = list(self.weights)
        low, high = zip(*map(self.interval, names), strict=True)
        columns = {
            "weight": names,
            "estimate": list(self.estimates.values()),
            "std. error": [self.standard_error(name) for name in names],
            "low": low,
            "high": high,
        }
        n_resamples = len(self.weights[names[0]])
        luck = 1 / np.sqrt(2 * n_resamples)  # the relative standard error of a standard deviation
        note = (
            f"Low to high holds the middle 95% of {counted(n_resamples, 'resample')}. "
            f"The luck of the draws moves a standard error by about {max(luck, 0.01):.0%}."
        )
        return WorkedTable(columns, note=note, sizes=columns["estimate"])

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def bootstrap_weights(
    model: Any, X: Data, y: Data, n_resamples: int = 200, random_state: int | None = 0
) -> BootstrapResults:
    """Refit a linear model on rows drawn with replacement, to see how uncertain its weights are.

    This assumes that the rows were sampled independently of each other.

    Args:
        model: A linear or logistic model, or a pipeline that ends in one. It is left as it is.
        X: The features.
        y: The labels.
        n_resamples: How many times to draw rows and refit.
        random_state: The seed of the draws.

    Examples:
        >>> from workings import LinearRegression
        >>> x = np.arange(50)
        >>> results = bootstrap_weights(LinearRegression(), x, 2 * x + x % 3)
        >>> round(results.standard_error("x"), 2)
        0.01
    """
    estimates = named_weights(clone(model).fit(X, y))
    if not estimates:
        raise ValueError(f"{model!r} has no weights. LinearRegression and LogisticRegression do.")
    labels, found = as_values(y), []
    for rows in resamples(len(labels), n_resamples, random_state):
        try:
            found.append(named_weights(clone(model).fit(take_rows(X, rows), labels[rows])))
        except ValueError as error:
            raise ValueError(
                f"Resample {len(found) + 1} leaves out some rows, as all do, and could not be "
                f"fitted: {error}"
            ) from None
        # Without a category, the other weights may be measured from a different reference.
        if lost := [name for name in estimates if name not in found[-1]]:
            raise ValueError(
                f"Resample {len(found)} has no weight for {listing(lost)}, because it missed every "
                "row of a rare category or class. Merge rare ones into larger ones first."
            )
    weights = {name: np.array([each[name] for each in found]) for name in estimates}
    return BootstrapResults(estimates, weights)
