"""How near to an exercise's answer a reader must come."""

import math
import re
from collections.abc import Iterator

NUMBER = re.compile(r"\d*\.?\d+(e-?\d+)?")
DECIMALS = re.compile(r"\d")
MOST_EXACT_DECIMALS = 4
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
ASKS_FOR_DECIMALS = re.compile(rf"\b(\d|{'|'.join(COUNTS)}) decimal", re.IGNORECASE)
ASKS_FOR_PERCENT = re.compile(r"\b(?:what|which|as a|in|many|the)\s+percent", re.IGNORECASE)


def is_percentage(answer: float | str, question: str) -> bool:
    """Whether an answer such as 45 stands for 45%. One up to 1 is taken for a share."""
    return (
        not isinstance(answer, str) and abs(answer) > 1 and bool(ASKS_FOR_PERCENT.search(question))
    )


def tolerance_of(options: dict[str, str]) -> float:
    """Half a unit of the last decimal that was asked for. By default, an answer is exact."""
    if DECIMALS.fullmatch(options.get("decimals", "")):
        return 0.5 / 10 ** int(options["decimals"])
    return float(options["tolerance"]) if NUMBER.fullmatch(options.get("tolerance", "")) else 0


def answer_faults(answer: float | str, options: dict[str, str], question: str) -> Iterator[str]:
    choices = choices_in(options)
    if choices and answer not in choices:
        yield f"The answer {answer!r} is not one of {choices}."
    if isinstance(answer, str):
        return
    asked = [
        COUNTS.get(count.lower()) or int(count)
        for count in ASKS_FOR_DECIMALS.findall(" ".join(question.split()))
    ]
    is_short = math.isclose(answer, round(answer, MOST_EXACT_DECIMALS), rel_tol=1e-11)
    if asked and options.get("decimals") not in [str(count) for count in asked]:
        yield (
            f'The question says how to round, so write decimals="{asked[-1]}". Anything else '
            "would accept a wrong last digit, or refuse the right one."
        )
    elif not is_short and not {"decimals", "tolerance"} & options.keys():
        yield f'The answer {answer} needs rounding. Say how in the question and in decimals="...".'


def choices_in(options: dict[str, str]) -> list[str]:
    return [text for text in options.get("choices", "").split("|") if text]
