"""Problems on the gradient and on the steps of a search, and checks of a reader's own descent."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.methods.descent import explain
from workings.methods.descent.losses import SquaredLoss
from workings.methods.descent.model import gradient_descent
from workings.methods.descent.swarm import SwarmPath, next_move
from workings.tables.arrays import Ints


def nudges(dice: Dice) -> Draft | None:
    """A line through zero, whose one weight is nudged by less and less."""
    x, y, (_, weight) = _rides(dice, 2, farthest=4)
    if weight * x @ x == y @ x:
        return None
    loss, sizes = SquaredLoss({"km": x}, y, fit_intercept=False), np.array([1, 0.1])
    solution = explain.nudges(loss, [weight], sizes)
    return Draft(
        "A slope by nudging",
        f"Taxi rides of {in_words(x)} km cost {in_words(y)} dollars. A model predicts w × km. At "
        f"w = {weight}, its mean squared error, the loss, is {loss([weight]):g}. Add each nudge to "
        "w, find the loss there, and divide the change in the loss by the nudge.",
        solution,
        ["loss", "change", "slope"],
        [
            Mistake("loss", 2 * solution["loss"], "That is the sum. The loss is the mean."),
            Mistake("change", -solution["change"], "Take the old loss from the new one."),
            Mistake("slope", solution["change"] * sizes, "Divide by the nudge. You multiplied."),
        ],
        decimals=3,
        hidden=["km"],
    )


def gradient(dice: Dice) -> Draft | None:
    """Four rows, and a line that misses each."""
    x, y, (intercept, slope) = _rides(dice, 4, farthest=6)
    errors = intercept + slope * x - y
    if not errors.all() or not errors.sum() or not errors @ x:
        return None
    solution = explain.gradient(SquaredLoss({"km": x}, y), [intercept, slope])
    predicted, part, weighted = solution.columns[2:]
    return Draft(
        "The gradient of the squared error",
        f"Four taxi rides cost y dollars. A line predicts ŷ = {intercept} + {slope} × km. Find the "
        "gradient of its mean squared error. The first mean is the part for the intercept, and the "
        "second is the part for the slope.",
        solution,
        [predicted, part, weighted, ("mean", part), ("mean", weighted)],
        [
            Mistake(predicted, slope * x, "You left out the intercept."),
            Mistake(part, -2 * errors, "You took ŷ from y. Here it is ŷ minus y."),
            Mistake(part, errors, "That is ŷ - y. Now double it."),
            Mistake(("mean", part), 2 * errors.sum(), "That is the sum. Divide it by the rows."),
            Mistake(
                ("mean", weighted),
                2 * errors.mean() * x.mean(),
                "You multiplied two means. Multiply in each row, and then take the mean.",
            ),
        ],
        decimals=2,
    )


def descent_step(dice: Dice) -> Draft | None:
    """Two rows, and a step that is small enough to lower the loss."""
    x, y, before = _rides(dice, 2, farthest=3)
    loss, rate = SquaredLoss({"km": x}, y), dice.pick([0.05, 0.1])
    slopes = loss.gradient(before)
    if abs(slopes).min() < 0.5:
        return None
    return Draft(
        "One step of gradient descent",
        f"Taxi rides of {in_words(x)} km cost {in_words(y)} dollars. The table has a line's two "
        "weights, and the gradient of its mean squared error, which is the loss. Take one step "
        f"with a learning rate of {rate}, and find the loss after it.",
        explain.descent_step(loss, before, rate),
        ["move", "after", ("loss", "after")],
        [
            Mistake("move", rate * slopes, "That goes uphill. Move against the gradient."),
            Mistake("move", -slopes, "Multiply by the learning rate."),
            Mistake("after", before + rate * slopes, "Add the move. It has its sign already."),
            Mistake(
                ("loss", "after"),
                2 * loss(before - rate * slopes),
                "That is the sum of the squared errors. The loss is their mean.",
            ),
        ],
        decimals=2,
    )


def swarm_step(dice: Dice) -> Draft | None:
    """Three particles whose first moves led away from the best place, which is the first start."""
    first = np.array(dice.sample(range(5, 30), 3))
    last_move = np.array([dice.pick([-4, -2, 2, 4]) for _ in first])
    pulls = np.array(dice.sample([0.4, 0.5, 0.8, 1.2, 1.4], 2))
    here, best = first + last_move, first[0]
    if (abs(here - best) <= abs(first - best)).any():
        return None
    start, velocity = first[:, None] * 1.0, last_move[:, None] * 1.0
    moves = [
        next_move(start, velocity, start, start, 1, np.zeros(2)),
        next_move(start + velocity, velocity, start, start[0], 0.7, pulls),
    ]
    places = np.cumsum([start, *(move.velocity for move in moves)], axis=0)
    run = SwarmPath(
        ["w"], np.full((3, 1), best), np.zeros(3), places, abs(places - best)[..., 0], moves
    )
    return Draft(
        "One step of a particle swarm",
        f"Three particles last moved by {in_words(last_move)}. Their own best places are "
        f"{in_words(first)}, and the swarm's is {best}. Each coasts by 0.7 of its last move, is "
        f"pulled {pulls[0]} of the way to its own best, and {pulls[1]} of the way to the swarm's. "
        "Find where each lands.",
        explain.swarm_step(run, step=2),
        ["coasting", "own pull", "swarm pull", "after"],
        [
            Mistake("coasting", last_move, "It repeats only 0.7 of its last move."),
            Mistake("own pull", pulls[0] * last_move, "Take the position from the best place."),
            Mistake("swarm pull", pulls[1] * (here - best), "Take the position from the best."),
            Mistake("after", moves[1].velocity[:, 0], "That is the move. Add it to the position."),
        ],
        decimals=1,
    )


def _rides(dice: Dice, n: int, farthest: int) -> tuple[Ints, Ints, Ints]:
    """Distances, fares that rise with them, and a line's intercept and slope."""
    x = np.array(sorted(dice.sample(range(1, farthest + 1), n)))
    y = 3 * x + np.array(dice.wholes(n, 1, 3))
    return x, y, np.array([dice.whole(1, 5), dice.whole(2, 4)])


def some_rows(dice: Dice, n_rows: int) -> list[list[int]]:
    """Rows of one to three features. The smallest tables have one."""
    n_features = dice.whole(1, min(n_rows, 3))
    return [dice.wholes(n_features, -2, 3) for _ in range(n_rows)]


def some_weights(dice: Dice, rows: list[list[int]]) -> list[float]:
    """An intercept, and a weight for each feature of the rows."""
    return [half / 2 for half in dice.wholes(1 + len(rows[0]), -3, 3)]


def weights_and_rows(dice: Dice, size: int) -> Arguments:
    rows = some_rows(dice, size)
    return some_weights(dice, rows), rows, dice.wholes(size, -3, 9)


def rows_and_steps(dice: Dice, size: int) -> Arguments:
    return (*weights_and_rows(dice, size)[1:], dice.pick([0.01, 0.05]), dice.whole(1, 4))


@task(weights_and_rows, example=([0, 1], [[1], [2]], [3, 5]))
def check_squared_loss(weights: list[float], rows: list[list[float]], labels: list[float]) -> float:
    """Take weights (the intercept first), rows of features and their labels, and return the mean
    squared error.
    """
    return SquaredLoss(rows, labels)(weights)


@task(weights_and_rows, example=([0, 1], [[1], [2]], [3, 5]))
def check_squared_gradient(
    weights: list[float], rows: list[list[float]], labels: list[float]
) -> list[float]:
    """Take weights (the intercept first), rows of features and their labels, and return the slope
    of the mean squared error along each weight.
    """
    return list(SquaredLoss(rows, labels).gradient(weights).tolist())


@task(rows_and_steps, example=([[1], [2]], [3, 5], 0.1, 1))
def check_descend(
    rows: list[list[float]], labels: list[float], rate: float, n_steps: int
) -> list[float]:
    """Take rows of features and their labels, and return the weights (the intercept first) after
    n_steps of gradient descent on the mean squared error, starting from zeros.
    """
    return list(gradient_descent(SquaredLoss(rows, labels), None, rate, n_steps).weights.tolist())
