"""Write a cell's arithmetic as a line, with the digits that its table prints."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from workings.tables.terms import Key, Term, Value, Words
from workings.tables.undefined import Undefined

Printed = Mapping[Key, str]

GIVEN_DIGITS = range(6, 16)  # for a number that no cell shows, the fewest of these that will do


def line_of(formula: Term, result: str, printed: Printed) -> str:
    """The operands as printed, and the result. They are joined by ≈ if rounding parts them."""
    commas = "," in result or any("," in printed.get(key, "") for key in keys_in(formula))

    def writer(digits: int) -> Any:
        def text_of(leaf: Value) -> str:
            if leaf.key and leaf.key in printed:
                return printed[leaf.key]
            return written(leaf.value, digits, commas)

        return text_of

    if isinstance(formula, Words):
        return formula.written(writer(GIVEN_DIGITS[0]))
    if number_in(result) is None:
        return f"{formula.written(writer(GIVEN_DIGITS[0]))} is {result or 'undefined'}"
    for digits in GIVEN_DIGITS:
        if places_off(formula, result, writer(digits)) <= 0.5:
            return f"{formula.written(writer(digits))} = {result}"
    return f"{formula.written(writer(GIVEN_DIGITS[0]))} ≈ {result}"


def places_off(formula: Term, result: str, text_of: Any) -> float:
    """By how many units of its last place a result differs from what its operands' texts give."""

    def number_of(leaf: Value) -> float:
        number = number_in(text_of(leaf))
        return float(leaf.value if number is None else number)

    shown = Decimal(result.replace(",", ""))
    last_place = 10.0 ** int(shown.as_tuple().exponent)
    beyond_rounding = abs(formula.worked(number_of) - float(shown)) - 1e-13 * abs(float(shown))
    return beyond_rounding / last_place - 1e-6


def keys_in(formula: Term) -> list[Key]:
    """The cells that a formula uses, each once."""
    return list(dict.fromkeys(leaf.key for leaf in formula.leaves() if leaf.key))


def number_in(text: str) -> float | None:
    """The finite number that a printed cell shows, if it shows one."""
    try:
        number = float(text.replace(",", ""))
    except ValueError:
        return None
    return number if number - number == 0 else None


def written(value: Any, digits: int, commas: bool = False) -> str:
    """A word as it is, or a number to so many significant digits, but with its whole part whole."""
    if value is None or value != value:
        return "undefined" if isinstance(value, Undefined) else "missing"
    if not isinstance(value, int | float) or isinstance(value, bool):
        return str(value)
    whole_digits = len(f"{abs(value):.0f}") if abs(value) < 1e16 else 0
    if isinstance(value, int):
        return f"{value:,}" if commas else str(value)
    return f"{float(value):z{',' if commas else ''}.{max(digits, whole_digits)}g}"
