"""A matplotlib backend whose `show()` puts the open figures among a block's outputs."""

import sys
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from bookbuild.running.figures import figure_output


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        capture: Any = sys.stdout
        capture.outputs += [figure_output(plt.figure(number)) for number in plt.get_fignums()]
        plt.close("all")


class FigureCanvas(FigureCanvasAgg):
    manager_class: Any = FigureManager

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        """There is no window to keep up to date."""
