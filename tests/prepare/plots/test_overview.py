import numpy as np
import pytest

from workings import OneHotEncoder, PolynomialFeatures, SimpleImputer, Table, datasets, plots

AWKWARD = Table({"$5 to $\\x": [1, 2, None, 4], "_b": [7, 7, 7, 7], "c": ["$a$\\", None, "b", "b"]})
PAIR, FIRST = AWKWARD.drop("c"), AWKWARD.drop("c", "_b")


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plots.scatter(FIRST, AWKWARD["_b"], ax=ax),
        lambda ax: plots.histogram(FIRST, ax=ax),
        lambda ax: plots.histogram([0.1, 0.1], ax=ax),
        lambda ax: plots.bars(AWKWARD["c"], FIRST, ax=ax),
        lambda ax: plots.correlations(AWKWARD, ax=ax),
        lambda ax: plots.correlations(np.random.default_rng(0).random((9, 50)), ax=ax),
        lambda ax: plots.gaps(AWKWARD, ax=ax),
        lambda ax: plots.spreads(AWKWARD, ax=ax),
        lambda ax: plots.fills(AWKWARD, SimpleImputer().fit_transform(PAIR), ax=ax),
        lambda ax: plots.encoding(OneHotEncoder().fit(AWKWARD), AWKWARD, ax=ax),
        lambda ax: plots.powers(PolynomialFeatures().fit(FIRST), FIRST, ax=ax),
    ],
)
def test_awkward_names_gaps_and_constants_are_drawn_on_the_given_axes(draw):
    ax = plots.new_axes()
    assert draw(ax) is ax
    assert ax.has_data()
    ax.figure.draw_without_rendering()


def test_a_thinned_scatter_keeps_its_strays():
    x, y = np.random.default_rng(0).random((2, 500_000))
    y[12_345] = 99
    dots = plots.scatter(x, y).collections[0].get_offsets()
    assert len(dots) < 65_000
    assert dots[:, 1].max() == 99


@pytest.mark.parametrize("name", ["price", "carat"])
def test_a_histogram_counts_every_row(name):
    assert (
        plots.histogram(datasets.load("diamonds")[name]).patches[0].get_data().values.sum()
        == 53_940
    )


def test_bars_that_are_left_out_are_counted():
    ax = plots.bars(range(100), range(100))
    assert (len(ax.patches), ax.get_title("left")) == (30, "70 more bars not drawn")
