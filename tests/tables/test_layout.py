"""A table prints wherever the output goes."""

import io
from contextlib import redirect_stdout

import pytest

from workings.tables.layout import Cell, Layout, Row

LAYOUT = Layout([Row([Cell("ŷ"), Cell("a ≥ 2")])], [Row([Cell("Łód"), Cell("2 × 3")])], note="√9")


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("utf-8", ["ŷ    a ≥ 2", "---  -----", "Łód  2 × 3", "√9"]),
        ("cp1252", ["y_hat     a >= 2", "--------  ------", r"\u0141ód  2 × 3", "sqrt 9"]),
    ],
)
def test_only_what_the_output_cannot_encode_is_spelled_out(encoding, lines):
    with io.TextIOWrapper(io.BytesIO(), encoding) as pipe, redirect_stdout(pipe):
        print(LAYOUT.as_text())
        pipe.seek(0)
        assert pipe.read().splitlines() == lines
