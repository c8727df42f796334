"""The dots under a mixture's bells."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection

from workings import GaussianMixture, plots
from workings.methods.mixtures.plots import MOST_DOTS


def dots(ax):
    scatters = [each for each in ax.collections if isinstance(each, PathCollection)]
    return sorted(x for scatter in scatters for x, _ in scatter.get_offsets())


@pytest.mark.parametrize("n_rows", [20, 1000])
def test_every_step_draws_the_same_rows_from_the_lowest_to_the_highest(n_rows):
    x = np.random.default_rng(0).normal(size=n_rows) + 6 * (np.arange(n_rows) % 2)
    model = GaussianMixture(2, [0, 1], [4, 4]).fit(x)
    first, last = (dots(plots.clouds(model, x, step, plots.new_axes())) for step in (0, None))
    assert first == last
    assert (first[0], first[-1], len(first)) == (x.min(), x.max(), min(n_rows, MOST_DOTS))
