from .held_out import comparison, folds, spread, weight_spread
from .linear_scores import class_lines, probability_curve, weights
from .neighborhoods import neighbors
from .overview import bars, correlations, histogram, scatter
from .regions import classes, decision_regions
from .searches import loss_history, loss_map, network, search
from .sliders import slider
from .style import COLORS, class_style, ink, label_at, new_axes, paper
from .trees import forest_size, gains, tree
from .unlabeled import anomalies, clusters, elbow

__all__ = [
    "COLORS",
    "anomalies",
    "bars",
    "class_lines",
    "class_style",
    "classes",
    "clusters",
    "comparison",
    "correlations",
    "decision_regions",
    "elbow",
    "folds",
    "forest_size",
    "gains",
    "histogram",
    "ink",
    "label_at",
    "loss_history",
    "loss_map",
    "neighbors",
    "network",
    "new_axes",
    "paper",
    "probability_curve",
    "scatter",
    "search",
    "slider",
    "spread",
    "tree",
    "weight_spread",
    "weights",
]
