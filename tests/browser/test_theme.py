"""The theme's files and the reference, as far as they can be checked without a browser."""

import re
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

import workings
from bookbuild.theme.fonts import FONT_CACHE, FONTS, web_fonts
from workings.drawing import style

ROOT = Path(__file__).parents[2]
PALETTE = (ROOT / "docs/assets/styles/palette.css").read_text("utf-8")


def test_pages_and_figures_share_their_colors():
    names = ["blue", "orange", "green", "purple", "rose", "gold", "gray"]
    in_figures = {name: getattr(style, name.upper()) for name in names}
    assert dict(re.findall(r"--(\w+): (#\w+);", PALETTE)) == in_figures
    assert style.STYLE["axes.prop_cycle"].by_key()["color"] == list(in_figures.values())


def test_the_style_sheet_asks_for_the_fonts_that_are_made():
    assert sorted(re.findall(r"fonts/([\w-]+)\.woff2", PALETTE)) == sorted(FONTS)


@pytest.mark.slow
def test_the_math_font_has_every_sign_that_the_book_uses(published):
    pages = "".join(page.read_text("utf-8") for page in published.rglob("*.html"))
    used = set("".join(re.findall(r"<m[ino]\b[^>]*>([^<]*)", pages)))
    invisible = set("\u200b\u2061\u2062\u2063\ufe00\ufe01")
    with TTFont(web_fonts(FONT_CACHE)["math"]) as font:
        assert "MATH" in font
        assert "∑" in used
        assert used - invisible - set(map(chr, font.getBestCmap())) == set()


@pytest.mark.slow
def test_reference_has_every_public_name(published, namespaces):
    listed = set()
    for address, module in namespaces.items():
        page = (published / address).read_text("utf-8")
        names = re.findall(rf'<h2 id="{module.__name__}\.(\w+)"', page)
        assert sorted(names) == sorted(module.__all__), address
        listed |= {*names, module.__name__.removeprefix("workings.")}
    assert set(workings.__all__) - listed == set()
