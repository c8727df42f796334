"""A grid world with its values and best moves, and a learner's rewards over time."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from workings.core.settings import check_result, check_whole
from workings.drawing.style import COLORS, count_along, ink, label_axes, new_axes, plain
from workings.methods.rewards.processes.grid import FLOOR, STEPS, GridWorld
from workings.methods.rewards.processes.learning import Experience
from workings.methods.rewards.processes.solution import Solution

MOST_WRITTEN = 12  # squares along a side; a larger map gets colors and arrows only
MOST_POINTS = 300
ARROWS = {"up": "^", "right": ">", "down": "v", "left": "<"}


def grid_world(shown: GridWorld | Solution, ax: Axes | None = None) -> Axes:
    """A map. For a result of `value_iteration` or `q_learning`, also its values and best moves.

    Gains are blue and losses orange. Tied moves all get an arrow, unless all four are tied.

    Examples:
        >>> from workings import value_iteration
        >>> [text.get_text() for text in grid_world(value_iteration(GridWorld("SG"))).texts]
        ['S', '1.00', 'G', '+1']
    """
    solution = shown if isinstance(shown, Solution) else None
    world = shown.process if isinstance(shown, Solution) else shown
    if not isinstance(world, GridWorld):
        raise ValueError(
            "Expected a GridWorld, or the result of value_iteration or q_learning on one, but got "
            f"a {type(world).__name__}. Print any other process or result to see it as a table."
        )
    height, width = len(world.rows), len(world.rows[0])
    ax = new_axes(ax, height=min(0.7 + 0.75 * height, 0.7 + 5.2 * height / width, 5))
    ends = {s: world.rewards[world.mark(s)] for s in world.states if not world.moves[s]}
    numbers = (solution.values if solution else {}) | ends
    largest = max(map(abs, numbers.values()), default=0) or 1
    states = {square: state for state, square in world.squares.items()}
    for row, column in np.ndindex(height, width):
        state = states.get((row, column))
        number = numbers.get(state, 0) if state else 0
        color = COLORS["train" if number > 0 else "test"], 0.45 * abs(number) / largest
        fill = color if state else COLORS["baseline"]
        corner = column + 0.5, row + 0.5
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=fill, edgecolor=COLORS["baseline"]))
        if state and world.mark(state) != FLOOR:
            ax.text(
                column + 0.57,
                row + 0.57,
                plain(world.mark(state)),
                va="top",
                size="small",
                color=ink(),
            )
        if state in numbers and max(height, width) <= MOST_WRITTEN:
            text = f"{number:+g}" if state in ends else f"{number:z.{2 if largest < 10 else 1}f}"
            ax.text(column + 1, row + 1, text, ha="center", va="center", size="small", color=ink())
    if solution:
        _arrows(ax, world, solution)
    ax.set(xlim=(0.48, width + 0.52), ylim=(height + 0.52, 0.48), aspect="equal")
    ax.set(xticks=range(1, width + 1), yticks=range(1, height + 1), frame_on=False)
    ax.tick_params(length=0)
    ax.grid(False)
    label_axes(ax, "column", "row")
    return ax


def episode_rewards(learned: Experience, window: int = 20, ax: Axes | None = None) -> Axes:
    """The reward that `q_learning` collected per episode, averaged over the last `window` of them.

    Examples:
        >>> from workings import q_learning
        >>> learned = q_learning(GridWorld("SG"), n_episodes=3)
        >>> episode_rewards(learned).lines[0].get_ydata().tolist()
        [1.0, 1.0, 1.0]
    """
    check_result(learned, Experience, "q_learning")
    check_whole("window", window)
    rewards, ax = learned.rewards, new_axes(ax)
    shown = np.unique(np.linspace(1, len(rewards), MOST_POINTS).astype(int))
    ax.plot(
        shown, [rewards[max(0, end - window) : end].mean() for end in shown], color=COLORS["model"]
    )
    count_along(ax)
    label_axes(ax, "episode", "reward" if window == 1 else f"mean reward of the last {window}")
    return ax


def _arrows(ax: Axes, world: GridWorld, solution: Solution) -> None:
    for action, (down, across) in STEPS.items():
        squares = [
            world.squares[state]
            for state, best in solution.best_actions.items()
            if action in best and len(best) < len(STEPS)
        ]
        x = [column + 1 + 0.39 * across for _, column in squares]
        y = [row + 1 + 0.36 * down for row, _ in squares]
        ax.scatter(x, y, s=22, marker=ARROWS[action], color=ink(), linewidths=0, zorder=3)
