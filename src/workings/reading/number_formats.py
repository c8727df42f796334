"""The ways in which people write a number, or the lack of one."""

import re

POINT, COMMA = ".", ","

GAP_WORDS = {"", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?"}
GAP_WORDS |= {"-", "--", "–", "—"}
# Among numbers, more words mean a gap, and in any case of letters.
ANY_GAP = {word.lower() for word in GAP_WORDS} | {".", "..", "...", "n.a.", r"\n"}


def _number_pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’\u2009]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"  # as in India: 12,34,567
    digits = rf"(?:\d+|{grouped}|{lakhs})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?"


# What a number looks like, for each decimal mark.
NUMBER = {
    POINT: re.compile(_number_pattern(POINT, COMMA)),
    COMMA: re.compile(_number_pattern(COMMA, POINT)),
}
ANY_NUMBER = re.compile("|".join(pattern.pattern for pattern in NUMBER.values()))

_MONEY = r"[A-Z]{0,2}[$€£¥₹₩]|USD|EUR|GBP|CHF|kr|zł"
_MEASURE = (
    r"%|°[CF]?|[mk]?g|lbs?|oz|[mck]?m|m[²2]|in|ft|mi|m[lL]|[lL]|m?s|min|h|km/h|mph|kWh?|yrs?|years?"
)
_AMOUNT = r"[-+−]?[.,]?\d(?:[\d.,'’ ]*\d)?"
WITH_UNIT = re.compile(
    rf"(?P<sign>[-−]?)(?P<before>{_MONEY})? ?(?P<amount>{_AMOUNT}) ?"
    rf"(?P<after>{_MONEY}|{_MEASURE})?"
)
UNIT = re.compile(f"{_MONEY}|{_MEASURE}")
_DECORATED = re.compile(rf"\((?:{_MONEY})?{_AMOUNT}\)|{_AMOUNT}-")  # accountants' negatives
_TO_PLAIN = {
    POINT: str.maketrans("−", "-", ", '’\u2009"),
    COMMA: str.maketrans("−,", "-.", ". '’\u2009"),
}


def to_number(text: str, decimal: str) -> float:
    """The value of a text that matches `NUMBER[decimal]`."""
    return float(text.translate(_TO_PLAIN[decimal]))


def split_unit(text: str) -> tuple[str, str]:
    """A number and its unit, as ('-5', '$') for '-$5'. Any other text comes back with no unit."""
    if match := WITH_UNIT.fullmatch(text):
        number = match["sign"] + match["amount"]
        if ANY_NUMBER.fullmatch(number):
            return number, (match["before"] or "") + (match["after"] or "")
    return text, ""


def is_amount(text: str) -> bool:
    """Whether a text is meant as a number, even if with a unit or in brackets."""
    return bool(ANY_NUMBER.fullmatch(text) or split_unit(text)[1] or _DECORATED.fullmatch(text))


def looks_numeric(text: str) -> bool:
    """Whether a text would be at home in a column of numbers."""
    return text.lower() in ANY_GAP or is_amount(text)
