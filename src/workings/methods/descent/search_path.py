"""The record that a search leaves."""

from dataclasses import dataclass

from workings.core.settings import check_whole
from workings.tables.arrays import Floats
from workings.tables.formatting import counted, format_number


@dataclass(repr=False)
class SearchPath:
    """Where a search stood at its start and after each step.

    Attributes:
        names: What the weights are called.
        path: The weights, with a row for the start and a row for each step.
        losses: The loss at each row of `path`.

    Examples:
        >>> from workings import SquaredLoss, gradient_descent
        >>> run = gradient_descent(SquaredLoss([-1, 1], [1, 5]), learning_rate=0.25, n_steps=2)
        >>> run.losses.tolist()
        [13.0, 3.25, 0.8125]
    """

    names: list[str]
    path: Floats
    losses: Floats

    @property
    def weights(self) -> Floats:
        """The weights that the search ended on."""
        return self.path[-1]

    def check_step(self, step: int, least: int = 0) -> int:
        """Return the step, if the search got that far."""
        check_whole("step", step, least)
        if step >= len(self.path):
            raise ValueError(f"The search ended after step {len(self.path) - 1}, but got {step}.")
        return step

    def __repr__(self) -> str:
        start, end = format_number(self.losses[0]), format_number(self.losses[-1])
        weights = zip(self.names, map(format_number, self.weights), strict=True)
        return (
            f"In {counted(len(self.path) - 1, 'step')} the loss went from {start} to {end}.\n"
            + ", ".join(f"{name} = {weight}" for name, weight in weights)
        )
