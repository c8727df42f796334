"""Chapter 17's blocks work on other files once the path and the label are changed."""

import re
import textwrap
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from workings import datasets, first_models

CHAPTER = Path(__file__).parents[2] / "docs/chapters/17-your-own-data.md"
STAND_IN = 'datasets.path("penguins")'
FENCES = re.findall(r"(?ms)^( *)```python[^\n]*\n(.*?)^\1```", CHAPTER.read_text(encoding="utf-8"))
BLOCKS = [textwrap.dedent(code) for _, code in FENCES if STAND_IN in code]


def homes(n_rows):
    """A table with gaps, identifiers, useless columns, rare categories and a rare class."""
    random = np.random.default_rng(0)
    area = random.uniform(30, 150, n_rows).round(1)
    table = pd.DataFrame(
        {
            "id": np.arange(n_rows) + 1,
            "owner": [f"Owner {at}" for at in range(n_rows)],
            "listed": pd.date_range("2024-01-01", periods=n_rows).strftime("%Y-%m-%d"),
            "area in $m^2_$": area,
            "district": random.choice(["Süd", "Nord", "nord", "<b>", "$5 to $10"], n_rows),
            "zip": random.choice(["01234", "75001"], n_rows),
            "country": "DE",
            "remark": None,
            "rent": (10 * area + random.normal(0, 40, n_rows)).round(2),
            "size": np.where(area > 90, "large", "small"),
            "sold": (area > 70).astype(int),
        }
    )
    table.loc[[7, 8, 9], "district"] = ["Insel", "Hafen", "Berg"]
    table.loc[11, "size"] = "castle"
    for name in ["area in $m^2_$", "district", "rent", "size", "sold"]:
        table[name] = table[name].mask(random.random(n_rows) < 0.08)
    return table


def run_chapter(path, label):
    """Run every block that has a path, and give the last comparison."""
    assert len(BLOCKS) == 10
    for code in BLOCKS:
        code = code.replace(STAND_IN, repr(str(path))).replace('"species"', repr(label))
        exec(code.replace("plt.show()", "plt.gcf().canvas.draw()"), names := {})
        plt.close("all")
        if "result" in names:
            result = names["result"]
    assert len(names["answers"]) == 5
    return result


@pytest.mark.parametrize(
    ("file", "n_rows", "label", "measure"),
    [
        ("homes.csv", 150, "rent", "r2"),
        ("homes.csv", 30, "size", "accuracy"),
        ("homes.xlsx", 60, "sold", "accuracy"),
    ],
)
def test_an_untidy_file(tmp_path, file, n_rows, label, measure):
    if file.endswith(".csv"):
        homes(n_rows).to_csv(tmp_path / file, sep=";", decimal=",", encoding="cp1252")
    else:
        homes(n_rows).to_excel(tmp_path / file, index=False)
    result = run_chapter(tmp_path / file, label)
    assert result.measure == measure
    assert result.means.max() > result.means[0] + 0.15


@pytest.mark.slow
@pytest.mark.parametrize(("name", "label"), [("titanic", "survived"), ("titanic", "age")])
def test_another_of_the_books_files(name, label):
    assert run_chapter(datasets.path(name), label).best != "baseline"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "label"), [("winequality-red.csv", "quality"), ("auto-mpg-with-header.data", "mpg")]
)
def test_an_outside_file(reference_data, file, label):
    assert run_chapter(reference_data / "files" / file, label).means.max() > 0.25


@pytest.mark.parametrize(
    ("y", "task", "kind"),
    [
        (["a", "b", "c"], None, "LogisticRegression"),
        ([0.0, 1.0, 1.0], None, "LogisticRegression"),
        ([True, False], None, "LogisticRegression"),
        ([0.5, 1.5], None, "LinearRegression"),
        ([1, 2, 3], None, "LinearRegression"),
        ([1, 2, 3], "classification", "LogisticRegression"),
        ([0, 1], "regression", "LinearRegression"),
    ],
)
def test_the_label_decides_the_task(y, task, kind):
    assert type(first_models(y, task)["linear"][-1]).__name__ == kind


def test_new_rows_may_lack_every_value_of_a_text_column():
    birds = datasets.load("penguins")
    model = first_models(birds["species"])["linear"].fit(birds.drop("species"), birds["species"])
    assert model.predict(birds[:1].with_columns({"sex": [np.nan]})).tolist() == ["Adelie"]
