"""How each piece of page syntax comes out in a notebook."""

import nbformat
import pytest

from bookbuild.book import Book
from bookbuild.editions.notebook_setup import opening
from bookbuild.editions.notebooks import write_notebooks
from bookbuild.running.workers import stop_workers

PAGE = r"""# Shop

```python caption="It costs {{ price }}."
price = 20
print(price)
```

The [[price]] is \${{ price }}, or $\frac{ {{ price }} }{2}$ each.{! price > 0 !}
See [the $x$ rule](02-rules.md#term-rule), [a site](https://example.com/a.md) and `a[0](b)`.

=== "Other way"

    ```python raises="ZeroDivisionError"
    print(1 / 0)
    ```

```source
shop.till.total
```

## Terms

price
:   What one costs,
    in dollars.

## Exercises

!!! exercise "Which?"

    Pick one.

    ??? hint

        Not the first.

    ??? solution

        ```python answer="pick" choices="one|two"
        pick = "two"
        ```

        It is {{ pick }}.

!!! exercise

    Go on.
"""

SHOWN_AND_HIDDEN = """# A

```python
print(2)
assert True  # markdown-exec: hide
```

```python exec="on"
print(f"**{2 * 2}**")
```

```python exec="off"
1 / 0
```

```python exec="on" alt="A dot" caption="As in [chapter 1](01-a.md)."
import matplotlib.pyplot as plt
plt.plot([1])
plt.show()
```
"""


@pytest.fixture(scope="module")
def cells_for(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    files = {"docs/part/03-shop.md": PAGE, "src/shop/till.py": "def total():\n    return 20\n"}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text, "utf-8")
    book = Book(root, sources=["src/shop"])

    def cells(url=None):
        write_notebooks(book, root, "Sample", url, f"{url or ''}shop.whl")
        return nbformat.read(root / "03-shop.ipynb", 4).cells

    yield cells
    stop_workers()


def test_a_page_becomes_cells_with_its_solutions_last(cells_for):
    first, _, *cells = cells_for()
    assert first.source.startswith("# Shop\n\n*Chapter 3 of Sample.")
    assert [(cell.cell_type, cell.source) for cell in cells] == [
        ("code", "price = 20\nprint(price)"),
        ("markdown", "> It costs 20."),
        (
            "markdown",
            r"The **price** is <span>\$</span>20, or $\frac{ 20 }{2}$ each."
            "\nSee the $x$ rule, [a site](https://example.com/a.md) and `a[0](b)`.",
        ),
        ("markdown", "**Other way**"),
        ("code", "print(1 / 0)"),
        (
            "markdown",
            "From the package, `shop/till.py`:\n\n```python\ndef total():\n    return 20\n```",
        ),
        ("markdown", "## Terms\n\n- **price**: What one costs,\n    in dollars."),
        ("markdown", "## Exercises"),
        ("markdown", "### Exercise 3.1. Which?\n\nPick one.\n\nChoose from:\n\n- one\n- two"),
        ("markdown", "<details><summary>Hint</summary>\n\nNot the first.\n\n</details>"),
        ("markdown", "### Exercise 3.2\n\nGo on."),
        ("markdown", "## Solutions"),
        ("markdown", "### Solution 3.1"),
        ("code", 'pick = "two"'),
        ("markdown", "It is two."),
    ]


def test_the_first_cell_says_how_to_install(cells_for):
    hosted, alone = cells_for("https://example.org/")[0].source, cells_for()[0].source
    assert "\n%pip install https://example.org/shop.whl\n" in hosted
    assert "\n%pip install shop.whl\n" in alone
    assert "this notebook's folder" in alone


def test_libraries_are_named_as_pip_knows_them():
    assert "shop.whl pandas scikit-learn\n" in opening(1, "A", "shop.whl", {"sklearn", "pandas"})


def test_only_a_block_that_teaches_an_error_may_raise(cells_for):
    tagged = [cell.source for cell in cells_for() if cell.metadata.get("tags")]
    assert tagged == ["print(1 / 0)"]


def test_links_lead_to_the_hosted_book(cells_for):
    text = "\n".join(cell.source for cell in cells_for("https://example.org/a/"))
    assert "[the $x$ rule](https://example.org/a/part/02-rules.html#term-rule)" in text
    assert "[a site](https://example.com/a.md) and `a[0](b)`" in text


def test_a_cell_holds_only_what_the_page_shows(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/01-a.md").write_text(SHOWN_AND_HIDDEN, "utf-8")
    write_notebooks(Book(tmp_path), tmp_path, "Sample", "https://example.org/", "shop.whl")
    stop_workers()
    _, _, *cells = nbformat.read(tmp_path / "01-a.ipynb", 4).cells
    assert [(cell.cell_type, cell.source) for cell in cells] == [
        ("code", "print(2)"),
        ("markdown", "**4**"),
        ("markdown", "````python\n1 / 0\n````"),
        ("markdown", "*A figure in the book: A dot*"),
        ("markdown", "> **Figure 1.1** As in [chapter 1](https://example.org/01-a.html)."),
    ]
