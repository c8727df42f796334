"""Checks on the settings that a reader chooses."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

from workings.tables.formatting import listing


def check_whole(name: str, value: Any, least: int = 1, or_none: bool = False) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if value is None and or_none:
        return
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        wanted = f"{least} or more, or None" if or_none else f"{least} or more"
        raise ValueError(f"{name} must be a whole number, {wanted}, but got {value!r}.")


def check_number(
    name: str, value: Any, low: float = -math.inf, high: float = math.inf, ends: bool = True
) -> None:
    """Refuse anything but a finite number from `low` to `high`; `ends` allows those two."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if is_number and (low < value < high or (ends and value in (low, high))):
        return
    above = f"at least {low:g}" if ends else f"above {low:g}"
    below = f"at most {high:g}" if ends else f"below {high:g}"
    limits = [words for words, end in [(above, low), (below, high)] if math.isfinite(end)]
    wanted = f"a number that is {' and '.join(limits)}" if limits else "a number"
    raise ValueError(f"{name} must be {wanted}, not {value!r}.")


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    """Refuse anything but one of the choices."""
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {listing(choices)}, but got {value!r}.")


def check_result(value: Any, kind: type, makers: str) -> None:
    """Refuse anything but what the functions named in `makers` return."""
    if not isinstance(value, kind):
        raise ValueError(f"Expected the result of {makers}, but got a {type(value).__name__}.")
