from .bandit_tries import bandit
from .classification import baselines, confusion, measures_by_group, screening
from .held_out import comparison, folds, spread, weight_spread
from .learning_curves import learning_curve
from .linear_scores import class_lines, probability_curve, weights
from .lines import deviation_products, line, line_fit
from .neighborhoods import neighbors
from .overview import bars, correlations, histogram, scatter
from .preparing import encoding, fills, gaps, powers, spreads
from .regions import classes, decision_regions
from .regression_errors import residuals
from .resampled_weights import bootstrap
from .scored_rows import calibration, precision_recall, probability_errors, roc, threshold
from .searches import loss_history, loss_map, network, search
from .sliders import slider
from .style import COLORS, class_style, ink, label_at, new_axes, paper
from .trees import forest_size, gains, tree
from .unlabeled import anomalies, clusters, elbow

__all__ = [
    "COLORS",
    "anomalies",
    "bandit",
    "bars",
    "baselines",
    "bootstrap",
    "calibration",
    "class_lines",
    "class_style",
    "classes",
    "clusters",
    "comparison",
    "confusion",
    "correlations",
    "decision_regions",
    "deviation_products",
    "elbow",
    "encoding",
    "fills",
    "folds",
    "forest_size",
    "gains",
    "gaps",
    "histogram",
    "ink",
    "label_at",
    "learning_curve",
    "line",
    "line_fit",
    "loss_history",
    "loss_map",
    "measures_by_group",
    "neighbors",
    "network",
    "new_axes",
    "paper",
    "powers",
    "precision_recall",
    "probability_curve",
    "probability_errors",
    "residuals",
    "roc",
    "scatter",
    "screening",
    "search",
    "slider",
    "spread",
    "spreads",
    "threshold",
    "tree",
    "weight_spread",
    "weights",
]
