"""Random numbers that come out the same every time."""

import zlib

import numpy as np

from workings.core.settings import check_whole


def random_stream(random_state: int | None, component: str) -> "np.random.Generator":
    """A component's own random numbers. `None` gives different ones on every call.

    The component's name is mixed into the seed. Otherwise simulated labels and random guesses,
    both started from 0, would agree on every row.
    """
    if random_state is None:
        return np.random.default_rng()
    check_whole("random_state", random_state, least=0)
    return np.random.default_rng([int(random_state), zlib.crc32(component.encode())])
