"""A table that is small enough for a pencil can be redone from its printed digits."""

from typing import TYPE_CHECKING

from workings.tables.lines import keys_in, line_of, number_in, places_off
from workings.tables.terms import Key, Term, Words

if TYPE_CHECKING:
    from workings.tables.worked_table import WorkedTable

Decimals = dict[str | Key, int]

MOST_ROWS, MOST_COLUMNS = 24, 16
MOST_DECIMALS = 8


def is_for_pencil(table: "WorkedTable") -> bool:
    """Whether a table is small, and prints all its rows."""
    return len(table) <= min(MOST_ROWS, max(table.max_rows, 10)) and table.shape[1] <= MOST_COLUMNS


def out_of_reach(table: "WorkedTable", printed: dict[Key, str]) -> dict[Key, Term]:
    """The cells that differ by more than one in the last place from what the printed ones give."""
    missed = {}
    for key, text in printed.items() if is_for_pencil(table) else ():
        formula = table.formula(*key)
        if formula is None or isinstance(formula, Words) or number_in(text) is None:
            continue
        # A reader rounds what the calculator shows, which may add half a place.
        if not places_off(formula, text, lambda leaf: printed.get(leaf.key, "")) < 1.5:
            missed[key] = formula
    return missed


def pencil_faults(table: "WorkedTable") -> list[str]:
    """A sentence for each cell of a small table that a calculator would not reproduce."""
    printed = table.printed()
    return [
        f"Column {column!r}, row {row if isinstance(row, str) else row + 1}, cannot be redone from "
        f"the printed digits: {line_of(formula, printed[row, column], printed)}"
        for (row, column), formula in out_of_reach(table, printed).items()
    ]


def with_enough_digits(table: "WorkedTable") -> "WorkedTable":
    """Print more decimals of rounded operands, until a calculator reproduces every cell."""
    printed = table.printed() if is_for_pencil(table) else {}
    missed = out_of_reach(table, printed)
    if not missed:
        return table
    original, usual = table.digits, _decimals(table, printed)
    decimals = dict(usual)

    def missed_with(trial: Decimals) -> dict[Key, Term]:
        table.digits = trial
        return out_of_reach(table, table.printed())

    while too_short := _too_short(table, missed, decimals):
        decimals |= {setting: decimals[setting] + 1 for setting in too_short}
        missed = missed_with(decimals)
    if missed:  # more decimals are no cure, as with numbers that print with an exponent
        table.digits = original
        return table

    # Take back the decimals that nothing needs, and line each footer cell up with its column.
    for setting in reversed(usual):
        while decimals[setting] > usual[setting]:
            if missed_with(decimals | {setting: decimals[setting] - 1}):
                break
            decimals[setting] -= 1
    for setting in usual:
        above = decimals.get(setting[1], 0) if isinstance(setting, tuple) else 0
        if above > decimals[setting] and not missed_with(decimals | {setting: above}):
            decimals[setting] = above
    table.digits = decimals
    return table


def _decimals(table: "WorkedTable", printed: dict[Key, str]) -> Decimals:
    """The decimals that are printed now, wherever no number has an exponent."""
    numbers = {
        key: text
        for key, text in printed.items()
        if number_in(text) is not None and _is_number(table, key)
    }
    with_exponent = {_setting(key) for key, text in numbers.items() if "e" in text}
    return {
        _setting(key): len(text.partition(".")[2])
        for key, text in numbers.items()
        if _setting(key) not in with_exponent
    }


def _too_short(table: "WorkedTable", missed: dict[Key, Term], decimals: Decimals) -> set[str | Key]:
    """Where the operands of missed cells are rounded, and could show another decimal."""
    printed = table.printed()
    return {
        _setting(key)
        for formula in missed.values()
        for key in keys_in(formula)
        if _is_rounded(table, key, printed)
        and decimals.get(_setting(key), MOST_DECIMALS) < MOST_DECIMALS
    }


def _setting(key: Key) -> str | Key:
    """What sets a cell's decimals: its column, or in the footer, the cell itself."""
    return key if isinstance(key[0], str) else key[1]


def _is_number(table: "WorkedTable", key: Key) -> bool:
    return not isinstance(table.value(*key), str)


def _is_rounded(table: "WorkedTable", key: Key, printed: dict[Key, str]) -> bool:
    shown = number_in(printed.get(key, ""))
    if shown is None or not _is_number(table, key):
        return False
    return abs(shown - table.value(*key)) > 1e-13 * abs(shown)
