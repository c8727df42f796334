import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest

from workings import plots


def draw(ax, slope):
    ax.plot([0, 1], [0, slope])
    ax.twinx()


def test_one_window_redraws_as_its_slider_moves():
    settings = dict(mpl.rcParams)
    figure = plots.slider(draw, [0.5, 1, 2], label="slope", start=1).figure
    figure.slider.widget.set_val(2)
    assert len(plt.get_fignums()) == 1
    assert [line.get_ydata()[1] for ax in figure.axes[1:] for line in ax.lines] == [2]
    assert len(figure.axes) == 3
    assert figure.slider.widget.valtext.get_text() == "2.0"
    assert dict(mpl.rcParams) == settings


def test_a_frame_opens_no_window():
    frames = plots.slider(draw, [1, 2], label="slope").figure.slider
    assert frames.frame(1).axes[0].lines[0].get_ydata()[1] == 2
    assert len(plt.get_fignums()) == 1


def test_the_start_must_be_one_of_the_values():
    with pytest.raises(ValueError, match="start must be one of 1 and 2"):
        plots.slider(draw, [1, 2], label="slope", start=3)
