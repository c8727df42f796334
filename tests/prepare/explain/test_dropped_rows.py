import pytest

from workings import (
    datasets,
    drop_duplicates,
    drop_missing,
    explain,
)


@pytest.mark.parametrize("columns", [None, ["sex", "body_mass"]])
def test_the_dropped_rows_are_those_that_cleaning_removes(columns):
    birds = datasets.load("penguins")
    why = explain.dropped(birds, columns)["why"]
    for word, drop in ("gap", drop_missing), ("repeat", drop_duplicates):
        assert sum(word in reason for reason in why) == len(birds) - len(drop(birds, columns))
