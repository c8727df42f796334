from .sliders import slider
from .style import COLORS, class_style, ink, label_at, new_axes, paper

__all__ = ["COLORS", "class_style", "ink", "label_at", "new_axes", "paper", "slider"]
