"""markdown-exec runs the code, without the habits that a plain Python file lacks."""

import pytest

from bookbuild.running.capture import Capture


def printed(sample, code):
    return sample.html(f"```python\n{code}\n```").partition('<div class="output">')[2]


def test_markdown_exec_is_what_calls_the_block(shared_sample):
    code = "import sys\nprint(sys._getframe(1).f_globals['__name__'].split('.')[0])"
    assert '"printed">markdown_exec<' in printed(shared_sample, code)


@pytest.mark.parametrize(
    "code",
    [
        "print(1, 2, sep='-', end='!')",
        "import io\nfile = io.StringIO()\nprint(1, file=file)\nprint(len(file.getvalue()))",
        "print(__name__)",
        "class Box: pass\n\nprint(Box)",
        "'About'\nfrom __future__ import annotations\nx: Gone = 1\nprint(len(__doc__))",
        "import sys\nprint(sys.getprofile())",
    ],
)
def test_a_block_prints_what_plain_python_does(shared_sample, code):
    with Capture() as capture:
        exec(code, {"__name__": "__main__"})
    expected = capture.outputs[0]["text"].strip().replace("<", "&lt;").replace(">", "&gt;")
    assert f'"printed">{expected}</pre>' in printed(shared_sample, code)


def test_a_table_stays_a_table(shared_sample):
    assert "<table" in printed(shared_sample, "from shop.till import Receipt\nprint(Receipt())")


def test_the_variables_are_at_hand_even_after_an_error(shared_sample):
    page = '```python raises="KeyError"\nx = 41\n{}[1]\n```\n\nIt is {{ x + 1 }}.'
    assert "It is 42." in shared_sample.html(page)


def test_an_error_is_the_blocks_own_and_names_where_it_arose(shared_sample):
    (fault,) = shared_sample.faults("```python\nimport json\njson.loads('')\n```")
    assert fault.message.startswith("JSONDecodeError: Expecting value")
    assert "decoder.py" in fault.message
