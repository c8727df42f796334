"""Problems on the forward and the backward pass, and checks of a reader's own network."""

import numpy as np

from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake
from workings.exercises.task import Arguments, task
from workings.methods.networks.explain import passes
from workings.methods.networks.network import Network
from workings.methods.networks.training import Descent, train_on_batch
from workings.tables.arrays import Floats
from workings.tables.formatting import weighted_sum

Layer = list[list[float]]
WEIGHTS = [-3, -2, -1, 2, 3]


def forward_pass(dice: Dice) -> Draft | None:
    """Three relu units, one of them off, and an output without a curve."""
    if (drawn := _small_network(dice)) is None:
        return None
    network, row, scores, story = drawn
    hidden, (output,) = network.layers
    values = np.maximum(scores, 0)
    return Draft(
        "The forward pass",
        f"{story} Find each unit's score and value.",
        passes.forward_pass(network, row),
        [(unit, column) for unit in range(4) for column in ("score", "value")],
        [
            Mistake((0, "score"), hidden[0, 1:] @ row, "You left out the intercept."),
            Mistake((int(scores.argmin()), "value"), scores.min(), "A negative score gives 0."),
            Mistake((3, "score"), output[1:] @ values, "You left out the intercept."),
            Mistake(
                (3, "score"),
                output[0] + output[1:] @ scores,
                "The output takes the hidden units' values, not their scores.",
            ),
        ],
    )


def backward_pass(dice: Dice) -> Draft | None:
    """The same kind of network, with an output that misses its target."""
    if (drawn := _small_network(dice)) is None:
        return None
    network, row, scores, story = drawn
    error, off = dice.pick([-4, -3, -2, 2, 3, 4]), int(scores.argmin())
    target = int(network.predict([row])[0]) - error
    return Draft(
        "The backward pass",
        f"{story} The target is {target}. The output is passed its value minus the target, and a "
        "hidden unit is passed the output's blame times its weight there. A slope is 1, or 0 for a "
        "hidden unit whose score is negative. Blame is what is passed back times the slope.",
        passes.backward_pass(network, row, target),
        [(unit, column) for unit in (3, 0, 1, 2) for column in ("passed back", "slope", "blame")],
        [
            Mistake((3, "passed back"), -error, "Take the target from the value, not the reverse."),
            *(
                Mistake(
                    (unit, "passed back"), error, "Multiply by this unit's weight in the output."
                )
                for unit in range(3)
            ),
            Mistake(
                (off, "blame"),
                error * network.layers[1][0, 1 + off],
                "This unit is off, so a small change in its score changes nothing.",
            ),
        ],
    )


def _small_network(dice: Dice) -> tuple[Network, list[int], Floats, str] | None:
    """A network, a row, its hidden scores, and the story. None unless just one unit is off."""
    row, hidden = dice.sample(range(1, 5), 2), np.array([dice.sample(WEIGHTS, 3) for _ in range(3)])
    output, scores = dice.sample(WEIGHTS, 4), hidden @ [1, *row]
    if sorted(np.sign(scores)) != [-1, 1, 1]:
        return None
    sums = [weighted_sum(unit[0], unit[1:], ["x1", "x2"]) for unit in hidden]
    story = (
        f"A network gets x1 = {row[0]} and x2 = {row[1]}. Its hidden units score {sums[0]} (h1), "
        f"{sums[1]} (h2) and {sums[2]} (h3), and each has the value max(0, score). The output's "
        f"score and value are {weighted_sum(output[0], output[1:], ['h1', 'h2', 'h3'])}."
    )
    return Network([hidden, [output]], "relu", output="identity"), row, scores, story


def _layer(dice: Dice, n_units: int, n_inputs: int) -> Layer:
    return [[half / 2 for half in dice.wholes(1 + n_inputs, -3, 3)] for _ in range(n_units)]


def unit_and_inputs(dice: Dice, size: int) -> Arguments:
    return _layer(dice, 1, size)[0], dice.wholes(size, -2, 2)


def layers_and_inputs(dice: Dice, size: int) -> Arguments:
    n_inputs, n_units = dice.whole(1, min(size, 3)), dice.whole(1, min(size, 3))
    return (
        _layer(dice, n_units, n_inputs),
        _layer(dice, 1, n_units)[0],
        dice.wholes(n_inputs, -2, 2),
    )


def layers_and_a_lesson(dice: Dice, size: int) -> Arguments:
    return (*layers_and_inputs(dice, size), dice.whole(0, 1), dice.pick([0.5, 2]))


@task(unit_and_inputs, example=([-1, 2, 1], [1, 0]))
def check_unit_value(weights: list[float], inputs: list[float]) -> float:
    """Take a unit (its intercept, then a weight for each input) and its inputs, and return the
    sigmoid of its score.
    """
    return float(Network([[weights]]).predict([inputs])[0])


@task(layers_and_inputs, example=([[0, 1], [1, -1]], [0, 2, -1], [1]))
def check_network_output(hidden: Layer, output: list[float], inputs: list[float]) -> float:
    """Take a list of hidden units, one output unit and the inputs, and return the output's value.
    Each unit is its intercept and then its weights, and has a sigmoid.
    """
    return float(Network([hidden, [output]]).predict([inputs])[0])


@task(layers_and_a_lesson, example=([[0, 1]], [0, 2], [1], 1, 0.5))
def check_network_step(
    hidden: Layer, output: list[float], inputs: list[float], target: int, rate: float
) -> tuple[Layer, list[float]]:
    """Take a network of sigmoid units and one row, and return the pair (hidden, output) after one
    step of gradient descent. With the log loss, the output's blame is its value minus the target.
    """
    network = Network([hidden, [output]], loss="log")
    train_on_batch(network, [Descent(rate)] * 2, np.array([inputs]).T, np.array([[target]]), 0)
    return network.layers[0].tolist(), network.layers[1][0].tolist()
