import numpy as np
import pytest
from sklearn import metrics

from workings import explain

TRUTH, SAID, GROUPS = np.random.default_rng(0).integers(2, size=(3, 200))


@pytest.mark.parametrize("group", [0, 1])
def test_each_group_has_the_rates_of_its_own_rows(group):
    table = explain.fairness(TRUTH, SAID, GROUPS)
    truth, said = TRUTH[group == GROUPS], SAID[group == GROUPS]
    assert {name: line[str(group)] for name, line in table.footer.items()} == pytest.approx(
        {
            "rows": len(truth),
            "prevalence": truth.mean(),
            "selection rate": said.mean(),
            "sensitivity": metrics.recall_score(truth, said),
            "specificity": metrics.recall_score(truth, said, pos_label=0),
            "precision": metrics.precision_score(truth, said),
        }
    )


def test_a_group_with_nobody_selected_has_no_precision():
    assert "no row was predicted positive" in str(explain.fairness([1, 1], [1, 0], ["a", "b"]))


def test_too_many_groups_are_refused():
    with pytest.raises(ValueError, match="200 groups"):
        explain.fairness(TRUTH, SAID, range(200))
