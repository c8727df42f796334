"""A figure that redraws as a slider moves."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.widgets import Slider

from workings.core.settings import check_choice
from workings.drawing.style import COLORS, new_axes, plain, styled_axes
from workings.tables.formatting import format_numbers

STRIP = 0.11  # the share of the window's height that the slider takes


@dataclass
class Frames:
    """Every position of a slider. The book draws them all ahead of time."""

    draw: Callable[[Axes, Any], Any]
    values: list[Any]
    label: str
    texts: list[str]
    start: int
    size: tuple[float, float]
    widget: Slider  # matplotlib stops listening to a widget that nothing refers to

    def frame(self, index: int) -> Figure:
        """One position as a figure of its own, without the slider."""
        figure = Figure(figsize=self.size, layout="constrained")
        self.draw(styled_axes(figure), self.values[index])
        return figure


def slider(
    draw: Callable[[Axes, Any], Any],
    values: Iterable[Any],
    label: str,
    start: Any = None,
    height: float | None = None,
) -> Axes:
    """Open one figure with a slider under it, and redraw it whenever the slider moves.

    Args:
        draw: A function of empty axes and one value, which draws the figure for that value.
        values: The values that the slider stops at.
        label: What the values are.
        start: The value shown first. The default is the first one.
        height: The figure's height in inches.

    Examples:
        >>> def draw(ax, slope):
        ...     ax.plot([0, 1], [0, slope])
        >>> slider(draw, [1, 2, 3], label="slope", start=2).lines[0].get_ydata().tolist()
        [0, 2]
    """
    stops = list(values)
    if len(stops) < 2:
        raise ValueError(f"A slider needs at least two values to move between, but got {stops}.")
    start = stops[0] if start is None else start
    check_choice("start", start, stops)
    are_floats = any(isinstance(stop, float) for stop in stops)
    texts = format_numbers(stops) if are_floats else [str(stop) for stop in stops]

    figure: Any = new_axes(height=height).figure
    figure.get_layout_engine().set(rect=(0, STRIP, 1, 1 - STRIP))
    track = figure.add_axes((0.25, 0.03, 0.55, 0.05))
    widget = Slider(track, plain(label), 0, len(stops) - 1, valstep=1, initcolor="none")
    widget.poly.set_color(COLORS["model"])
    first = stops.index(start)
    figure.slider = Frames(draw, stops, label, texts, first, figure.get_size_inches(), widget)

    def redraw(position: float) -> None:
        for old in figure.axes:
            if old is not track:
                figure.delaxes(old)
        widget.valtext.set_text(plain(texts[int(position)]))
        draw(styled_axes(figure), stops[int(position)])

    widget.on_changed(redraw)
    widget.drawon = False  # nothing is on screen yet
    widget.set_val(first)
    widget.drawon = True
    return next(ax for ax in figure.axes if ax is not track)
