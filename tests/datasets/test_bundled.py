"""The bundled data sets, and the facts that their cards state."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from workings import datasets
from workings.datasets.bundled import FOLDER

STONE = "carat cut color clarity depth table price x y z"
TEETH = [
    f"{jaw}_{tooth}"
    for tooth in ("incisors", "canines", "premolars", "molars")
    for jaw in ("top", "bottom")
]
SETS = {
    "anscombe": (44, "set x y"),
    "apartments": (6, "bedrooms city_center garage rent"),
    "diamonds": (53_940, STONE),
    "diamonds_dirty": (12, STONE),
    "diamonds_dirty_truth": (12, STONE),
    "diamonds_origin": (10, "carat origin depth table price x y z"),
    "diamonds_ten": (10, STONE),
    "given_predictions": (10, "carat price cut predicted"),
    "line_exercise": (10, "size price"),
    "line_test": (10, "size price"),
    "line_train": (10, "size price"),
    "mammals": (66, f"animal {' '.join(TEETH)} mass diet"),
    "penguins": (344, "species island bill_length bill_depth flipper_length body_mass sex year"),
    "runners": (8_636, "age minutes sex"),
    "titanic": (1_309, "class sex age survived"),
    "tree_test": (10, "carat price cut"),
    "tree_train": (10, "carat price cut"),
}


def frame(name):
    return datasets.load(name).to_pandas()


def rows(table):
    return set(table.itertuples(index=False, name=None))


def test_names_lists_every_set():
    assert datasets.names() == list(SETS)


@pytest.mark.parametrize("name", SETS)
def test_a_set_has_its_shape_and_reads_as_pandas_reads_it(name):
    table = datasets.load(name)
    assert (len(table), " ".join(table.columns)) == SETS[name]
    pd.testing.assert_frame_equal(table.to_pandas(), pd.read_csv(FOLDER / f"{name}.csv"))


@pytest.mark.parametrize("name", SETS)
def test_a_set_and_its_columns_are_on_a_card(name):
    sections = (FOLDER / "cards.md").read_text(encoding="utf-8").split("## ")
    card = [section for section in sections if f"`{name}`" in section][0]
    assert all(part in card for part in ("**Credit.**", "**Changes.**", "**Quirks.**"))
    if SETS[name][1] != STONE or name == "diamonds":
        assert all(f"`{column}`" in card for column in SETS[name][1].split())


def test_changing_a_loaded_table_leaves_the_next_load_alone():
    table = datasets.load("tree_train")
    table["price"][0], table["cut"][0], table["extra"] = 0, "Spoiled", np.arange(10)
    again = datasets.load("tree_train")
    assert (again["price"][0], again["cut"][0], again.shape) == (327, "Okay", (10, 3))


def test_an_edited_file_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setattr("workings.datasets.bundled.FOLDER", tmp_path)
    for price in (1, 2):
        (tmp_path / "one.csv").write_text(f"a,b,c,price\n,,,{price}\n")
        assert datasets.load("one")["price"].tolist() == [price]


@pytest.mark.parametrize("name", ["diamond", "Titanic", "my_file.csv", "../data/titanic", None])
def test_a_wrong_name_lists_the_right_ones(name):
    with pytest.raises(ValueError, match=r"no data set named .*'titanic'.*read_table"):
        datasets.load(name)


def test_loading_needs_no_library_but_numpy(tmp_path):
    code = "import sys, workings; workings.datasets.load('titanic'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "matplotlib", "chardet", "python_calamine"} & set(loaded)


def test_diamonds_keep_their_real_faults():
    stones = frame("diamonds")
    assert (stones[["x", "y", "z"]] == 0).any(axis=1).sum() == 20
    assert (stones.y.max(), stones.z.max(), stones.duplicated().sum()) == (58.9, 31.8, 146)
    assert sorted(set(stones.price[stones.price.between(1454, 1546)])) == [1454, 1546]
    assert (np.diff(stones.price) >= 0).mean() > 0.95


def test_diamonds_give_the_known_figures():
    stones = frame("diamonds")
    assert (stones.cut == "Fair").mean() == pytest.approx(0.029848, abs=1e-6)
    assert stones.cut.isin(["Fair", "Good"]).mean() == pytest.approx(0.120801, abs=1e-6)
    line = np.polyfit(stones.carat, stones.price, 1)
    assert line == pytest.approx([7756.4256, -2256.3606], abs=1e-4)


def test_titanic():
    people = frame("titanic")
    assert (people.age.count(), (people.survived == "no").sum()) == (1046, 809)
    assert (people["class"][people.age.isna()] == "third").sum() == 208
    assert people["class"].is_monotonic_increasing
    known = people.dropna()
    assert np.corrcoef(known.sex == "male", known.survived == "yes")[0, 1] == pytest.approx(
        -0.5380, abs=1e-4
    )


def test_runners():
    people = frame("runners")
    assert (people.sex == "male").mean() == pytest.approx(0.4992, abs=1e-4)
    assert people.equals(people.sort_values(["sex", "age"], ascending=[False, True]))
    model = LogisticRegression(tol=1e-10).fit(people[["age", "minutes"]], people.sex)
    weights = [*model.coef_[0], *model.intercept_]
    assert weights == pytest.approx([0.065232, -0.054286, 2.65532], abs=1e-4)


def test_penguins():
    birds = frame("penguins")
    measured = birds[["bill_length", "bill_depth", "flipper_length", "body_mass"]].dropna()
    assert (len(measured), birds.sex.isna().sum()) == (342, 11)
    homes = birds.groupby("species").island.agg(set)
    assert (homes["Gentoo"], homes["Chinstrap"]) == ({"Biscoe"}, {"Dream"})
    clusters = KMeans(3, n_init=30, random_state=0).fit(scale(measured))
    assert clusters.inertia_ == pytest.approx(379.3925, rel=1e-6)


def test_mammals():
    animals = frame("mammals")
    clusters = KMeans(3, n_init=50, random_state=0).fit(scale(animals[TEETH]))
    assert clusters.inertia_ == pytest.approx(189.4874, rel=1e-6)
    assert sorted(np.bincount(clusters.labels_)) == [9, 20, 37]
    assert (animals.mass > 0).all()
    assert set(animals.diet) == {"carnivore", "herbivore", "omnivore"}


def test_anscombes_sets_share_one_line():
    for _, points in frame("anscombe").groupby("set"):
        assert np.polyfit(points.x, points.y, 1) == pytest.approx([0.5, 3], abs=0.003)


def test_the_real_pencil_tables_are_rows_of_diamonds():
    stones = frame("diamonds")
    assert rows(frame("diamonds_ten")) | rows(frame("diamonds_dirty_truth")) <= rows(stones)
    sizes = set(zip((stones.carat * 1000).round(), stones.price, strict=True))
    assert rows(frame("line_train")) | rows(frame("line_test")) <= sizes


def test_dirty_diamonds_differ_from_the_truth_only_as_the_card_says():
    dirty, truth = frame("diamonds_dirty"), frame("diamonds_dirty_truth")
    changed = (dirty != truth) & dirty.notna()
    assert dirty.isna().sum().sum() == frame("diamonds_origin").isna().sum().sum() == 5
    assert set(dirty[changed].stack().dropna()) == {"si1", "i1", "fair", 6.96}


def test_one_test_row_of_each_pair_is_a_training_row():
    assert rows(frame("line_train")) & rows(frame("line_test")) == {(1500, 4022)}
    assert rows(frame("tree_train")) & rows(frame("tree_test")) == {(0.76, 907, "Okay")}
