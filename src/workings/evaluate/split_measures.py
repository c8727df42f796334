"""Which measures suit a model, and their values on one set of held-out rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from workings.core.scores import r2_score
from workings.core.settings import check_choice
from workings.evaluate.confusion import WHY_UNDEFINED, count_outcomes, measures_from
from workings.evaluate.positive_class import find_positive
from workings.evaluate.ranking import auroc
from workings.evaluate.regression_errors import mean_absolute_error, root_mean_squared_error
from workings.tables.arrays import Column, Floats, Ints

FOR_NUMBERS = {"r2": r2_score, "rmse": root_mean_squared_error, "mae": mean_absolute_error}


class NumberMeasures:
    """The measures of a regressor."""

    positive = None
    note = ""

    def __init__(self, positive: Any) -> None:
        if positive is not None:
            raise ValueError("A regressor has no positive class. Leave out positive=...")

    def check(self, measure: str | None, models: Sequence[Any]) -> None:
        """Refuse a measure that these models will not have."""
        check_choice("measure", measure or "r2", FOR_NUMBERS)

    def encode(self, values: Column) -> Floats:
        """Predictions in the form that `measure` takes."""
        return np.asarray(values, dtype=float)

    def decode(self, values: Column) -> Column:
        """Predictions in the form that a reader knows."""
        return values

    def measure(self, truth: Column, predicted: Column, _: Floats | None) -> dict[str, float]:
        """Every measure, by name."""
        return {name: function(truth, predicted) for name, function in FOR_NUMBERS.items()}


class ClassMeasures:
    """The measures of a classifier. They work on codes, the positions of the sorted classes."""

    def __init__(self, classes: Column, positive: Any) -> None:
        self.classes, self.positive, self.note = classes, None, ""
        if positive is not None or len(classes) == 2:
            label, self.positive = find_positive(classes, positive)
            self.note = f"The positive class is {label}."

    def check(self, measure: str | None, models: Sequence[Any]) -> None:
        """Refuse a measure that these models will not have."""
        check_choice("measure", measure or "accuracy", [*WHY_UNDEFINED, "auroc"])
        if self.positive is None and measure not in (None, "accuracy"):
            find_positive(self.classes, None)  # says that one must be named
        for model in models:
            if measure == "auroc" and not hasattr(model, "predict_proba"):
                raise ValueError(f"AUROC needs probabilities, but {model!r} gives none.")

    def encode(self, labels: Column) -> Ints:
        """Classes as codes."""
        return np.searchsorted(self.classes, labels)

    def decode(self, codes: Column) -> Column:
        """Codes as classes."""
        return self.classes[codes]

    def measure(
        self, truth: Column, predicted: Column, probability: Floats | None
    ) -> dict[str, float]:
        """Every measure, by name. Accuracy is over all classes, whichever is positive."""
        accuracy = {"accuracy": float(np.mean(truth == predicted))}
        if self.positive is None:
            return accuracy
        is_positive = truth == self.positive
        measures = measures_from(count_outcomes(is_positive, predicted == self.positive)) | accuracy
        if probability is not None:
            measures["auroc"] = auroc(is_positive, probability)
        return measures
