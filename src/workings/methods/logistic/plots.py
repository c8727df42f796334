"""A figure of a logistic curve."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from workings.core.checks import as_values, check_same_length
from workings.core.pipeline import last_step
from workings.core.supervised import Classifier
from workings.drawing.style import COLORS, class_style, label_axes, new_axes
from workings.tables.arrays import Data
from workings.tables.formatting import listing
from workings.tables.pandas_habits import check_same_order


def probability_curve(model: Any, X: Data, y: Data, ax: Axes | None = None) -> Axes:
    """A two-class model's probability along its one feature, with the rows drawn at 0 and 1.

    Examples:
        >>> from workings import LogisticRegression
        >>> X, y = {"hours": [1, 2, 4, 5]}, ["no", "no", "yes", "yes"]
        >>> probability_curve(LogisticRegression().fit(X, y), X, y).get_ylabel()
        'probability of yes'
    """
    check_same_order(X, y)
    last_step(model, Classifier)
    features, labels = model.match_features(X), as_values(y)
    check_same_length(X=features, y=labels)
    if features.shape[1] != 1 or len(model.classes_) != 2:
        raise ValueError(
            f"The curve needs one feature and two classes, but the model has "
            f"{listing(model.columns_)} and {listing(model.classes_)}. Try plots.decision_regions."
        )
    ax = new_axes(ax)
    x = features[:, 0]
    for at, label in enumerate(model.classes_):
        places = np.unique(x[labels == label])
        ax.plot(places, np.full(len(places), at), linestyle="", **class_style(at))
    along = np.linspace(x.min(), x.max(), 200)
    ax.plot(along, model.predict_proba(along)[:, 1], color=COLORS["model"], linewidth=2)
    label_axes(ax, model.columns_[0], f"probability of {model.classes_[1]}")
    return ax
