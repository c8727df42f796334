from .linear_scores import class_lines, probability_curve, weights
from .searches import loss_history, loss_map, network, search
from .sliders import slider
from .style import COLORS, class_style, ink, label_at, new_axes, paper

__all__ = [
    "COLORS",
    "class_lines",
    "class_style",
    "ink",
    "label_at",
    "loss_history",
    "loss_map",
    "network",
    "new_axes",
    "paper",
    "probability_curve",
    "search",
    "slider",
    "weights",
]
