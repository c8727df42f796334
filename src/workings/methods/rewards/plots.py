"""How a bandit learner spends its rounds."""

import numpy as np
from matplotlib.axes import Axes

from workings.drawing.style import class_style, label_axes, new_axes, plain
from workings.methods.rewards.model import BanditPlay, check_play

MOST_POINTS = 300
MOST_NAMED = 7


def bandit(play: BanditPlay, ax: Axes | None = None) -> Axes:
    """How often each action has been tried so far, averaged over the runs.

    The action that the learner has settled on climbs steeply. Of many, the most tried are drawn.

    Examples:
        >>> from workings import play_bandit
        >>> play = play_bandit({"red": 0, "blue": 1}, n_rounds=4, exploration=0)
        >>> bandit(play).lines[1].get_ydata().tolist()
        [0.0, 1.0, 2.0, 3.0]
    """
    check_play(play)
    n_rounds, ax = play.choices.shape[1], new_axes(ax)
    shown = np.unique(np.linspace(0, n_rounds - 1, MOST_POINTS).astype(int))
    drawn = np.sort(np.argsort(-play.summary()["tries"], kind="stable")[:MOST_NAMED])
    lines = []
    for place, action in enumerate(drawn):
        tries = np.cumsum((play.choices == action).mean(axis=0))
        lines += ax.plot(shown + 1, tries[shown], markevery=[-1], **class_style(place))
    ax.legend(lines, [plain(play.actions[action]) for action in drawn], loc="upper left")
    label_axes(ax, "round", "tries so far")
    return ax
