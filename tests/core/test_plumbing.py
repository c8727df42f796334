"""Labels, random streams, the progress bar, and what importing the package costs."""

import io
import subprocess
import sys

import numpy as np
import pytest

from workings import accuracy_score
from workings.core import progress
from workings.core.labels import encode_labels
from workings.core.randomness import random_stream


@pytest.mark.parametrize(
    "labels",
    [["b", "a", "b"], [7, 2, 7], [5000, -3, 5000], [2.0, 1.0, 2.0], [True, False, True]],
)
def test_labels_become_positions_among_the_sorted_classes(labels):
    classes, codes = encode_labels(labels)
    assert codes.tolist() == [1, 0, 1]
    assert classes[codes].tolist() == labels


@pytest.mark.parametrize("labels", [["a", np.nan, "b"], ["a", None, "b"], [1, np.nan, 2]])
def test_a_missing_label_is_no_class(labels):
    with pytest.raises(ValueError, match="missing label in row 2"):
        encode_labels(labels)


def test_text_is_not_compared_with_numbers():
    with pytest.raises(ValueError, match="text never equals a number"):
        accuracy_score(["0", "1"], [0, 1])
    assert accuracy_score(["a", "c"], ["b", "c"]) == 0.5


def test_each_component_has_its_own_repeatable_stream():
    first, again, other = (random_stream(0, name).random() for name in ("a", "a", "b"))
    assert first == again != other


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_bar_shows_in_a_terminal_and_not_when_piped(monkeypatch, is_terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setattr(progress, "PATIENCE", 0)
    assert list(progress.progress(range(3), "Counting")) == [0, 1, 2]
    assert ("Counting" in sys.stderr.getvalue()) == is_terminal


def test_using_the_package_loads_no_heavy_library():
    program = (
        "import sys, workings as w\n"
        "[getattr(w, name) for name in w.__all__]\n"
        "[getattr(w.explain, name) for name in w.explain.__all__]\n"
        "w.LinearRegression().fit([1, 2], [3, 5]).predict([4])\n"
        "print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    loaded = set(run.stdout.decode().split())
    assert "numpy" in loaded
    heavy = {"sklearn", "pandas", "scipy", "matplotlib", "tqdm", "chardet", "python_calamine"}
    assert not loaded & heavy
