"""What is too wide for the paper is made to fit."""

from types import SimpleNamespace

import pytest

from bookbuild.configuration import load, open_book
from bookbuild.editions.pdf import laid_out

pytestmark = pytest.mark.slow

CELLS = "<tr>" + "<td>1234567</td>" * 20 + "</tr>"
TOO_WIDE = f"""
<h1>Wide</h1>
<div class="table-scroll"><table class="workings">{CELLS}</table></div>
<table>{CELLS}</table>
<math display="block">{"<mi>x</mi><mo>+</mo>" * 40}</math>
<pre>{"x " * 50}</pre>
<pre>{"x " * 200}</pre>
"""


def test_wide_tables_math_and_code_stay_within_the_text(pytestconfig, published):
    config = load(pytestconfig.rootpath / "mkdocs.yml", site_dir=str(published))
    open_book(config)
    file = SimpleNamespace(src_uri="how-to-use.md")
    page = SimpleNamespace(file=file, url="how-to-use.html", title="Wide", content=TOO_WIDE)
    with laid_out(config, SimpleNamespace(pages=[page])) as tab:
        widths = "(boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth)"
        assert tab.locator("#p1 > *").evaluate_all(widths) == [0] * 6
        assert tab.locator("body").evaluate_all(widths) == [0]
