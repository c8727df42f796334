"""Read a number as people type it."""

import math
import re

PLAIN = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([, ][0-9]{3})+(\.[0-9]*)?")


def read_number(text: str) -> float | None:
    """The number that a text ends in, or None if that is not clear.

    Examples:
        >>> [read_number(text) for text in ["1,234", "3/8", "−2", "37.5%", "37/40 = 0.925", "2,5"]]
        [1234.0, 0.375, -2.0, 0.375, 0.925, 2.5]
    """
    last = re.split("[=≈]", re.sub("[−–]", "-", text.lower()))[-1]
    last = re.sub(r"\s+", " ", re.sub("[$€£]", "", last)).strip()
    parts = [_plain(part.strip()) for part in re.split("[/÷]", last.removesuffix("%"))]
    top, bottom = parts if len(parts) == 2 else (parts[0], 1)
    if len(parts) > 2 or top is None or not bottom:
        return None
    number = top / bottom / (100 if last.endswith("%") else 1)
    return number if math.isfinite(number) else None


def _plain(text: str) -> float | None:
    """A comma parts thousands where it can, and is otherwise a decimal mark."""
    text = re.sub("^([+-]) ", r"\1", re.sub(r"^\((.*)\)$", r"\1", text))
    text = re.sub("[, ]", "", text) if GROUPED.fullmatch(text) else text.replace(",", ".")
    return float(text) if PLAIN.fullmatch(text) else None
