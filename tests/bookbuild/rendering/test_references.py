"""A number in the text is the number of the place that it links to."""

import pytest

TARGET = """
# Trees

```python caption="A total." id="total"
from shop.till import Receipt
print(Receipt())
```

!!! exercise "A sum"

    ??? hint

        Add.

    ??? solution

        ```python
        print(2)
        ```
"""


@pytest.fixture
def faults(shared_sample):
    shared_sample.write("docs/07-trees.md", TARGET)
    return shared_sample.faults


@pytest.mark.parametrize(
    "text",
    [
        "[Chapter 7](07-trees.md) and [the tree of chapter\n7's start](07-trees.md#trees)",
        "Chapters [3](03-shop.md) and [7](07-trees.md), 20 pages in all",
        "[Chapters 3](03-shop.md) to [7](./07-trees.md 'Trees')",
        "[Table 7.1](07-trees.md#total) or [table 7.1](07-trees.md#table-7-1)",
        "[Exercise 7.1](07-trees.md#exercise-a-sum)",
        "[chapter 8](https://example.org/other-book), ch. 8, `chapter 8`",
        "Fold the table 5 times. The end of the chapter\n\n1. A list",
    ],
)
def test_right_numbers_pass(faults, text):
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[chapter 6](07-trees.md)", "says Chapter 6, but 07-trees.md is Chapter 7"),
        ("[Chapter&nbsp;6's tree](07-trees.md#trees)", "is Chapter 7"),
        ("[**chapter** 6](07-trees.md)", "is Chapter 7"),
        ("[6](07-trees.md)", "is Chapter 7"),
        ("[chapter 7](index.md)", "is no chapter"),
        ("[chapter 6](07-trees.html)", "Markdown file"),
        ("Chapters [3](03-shop.md), [7](07-trees.md), and [4](07-trees.md)", "says Chapter 4"),
        ("[Chapters 7 and 8](07-trees.md)", "says Chapter 8"),
        ("[Chapters 3](03-shop.md)–7", "Chapter 7 is not a link"),
        ("As in chapter 7.", "Chapter 7 is not a link"),
        ("See Figure 7.1.", "Figure 7.1 is not a link"),
        ("[Table 7.2](07-trees.md#total)", "is Table 7.1"),
        ("[Figure 7.1](07-trees.md#total)", "is Table 7.1"),
        ("[Table 7.1](07-trees.md)", "is no table"),
        ("[Exercise 6.1](07-trees.md#exercise-7-1)", "is Exercise 7.1"),
        ('```python caption="From chapter 7."\nprint(1)\n```', "not a link"),
        ('```python caption="[Chapter 6](07-trees.md)"\nprint(1)\n```', "is Chapter 7"),
    ],
)
def test_a_wrong_or_unlinked_number_is_a_fault(faults, text, message):
    (fault,) = faults(f"Text\n\n{text}")
    assert (fault.page, fault.line) == ("docs/03-shop.md", 3)
    assert message in fault.message


def test_an_unchanged_page_notices_that_a_table_has_another_number(faults, shared_sample):
    assert faults("[Table 7.1](07-trees.md#total)") == []
    another = '```python caption="New."\nfrom shop.till import Receipt\nprint(Receipt())\n```'
    shared_sample.edit("docs/07-trees.md", "# Trees", f"# Trees\n\n{another}")
    assert "is Table 7.2" in faults()[0].message


def test_a_link_in_a_caption_leads_to_the_built_page(faults, shared_sample):
    page = shared_sample.html('```python caption="[Chapter 7](07-trees.md)"\nprint(1)\n```')
    assert '<figcaption><a href="07-trees.html">Chapter 7</a>' in page
