"""What a notebook is sent for a table. tests/browser/test_arithmetic.py tries it in a browser."""

from IPython.core.formatters import DisplayFormatter

from workings import WorkedTable, explain


def test_a_notebook_gets_the_table_with_its_script_and_its_text():
    table = explain.standard_deviation([2, 4, 9])
    shown, _ = DisplayFormatter().format(table)
    assert shown["text/plain"] == repr(table)
    assert table._repr_html_() in shown["text/html"]
    assert shown["text/html"].count("</script>") == shown["text/html"].count("</style>") == 1
    assert "<script" not in table._repr_html_()


def test_a_table_without_arithmetic_brings_no_script():
    table = WorkedTable({"a": [1, 2]})
    assert DisplayFormatter().format(table)[0]["text/html"] == table._repr_html_()
