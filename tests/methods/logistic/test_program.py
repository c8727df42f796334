import numpy as np
import pytest

from workings import LogisticRegression


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_where_the_chapters_program_comes_to_rest(program, seed):
    rng, plain = np.random.default_rng(seed), program("logistic")
    X = rng.normal(size=(60, 1 + seed % 3))
    y = (X[:, 0] + rng.normal(scale=2, size=60) > 0).astype(int)
    model = LogisticRegression(alpha=0).fit(X, y)
    weights = plain.fit_logistic(X.tolist(), y.tolist(), 2, 200)
    assert [*model.intercept_, *model.coef_[0]] == pytest.approx(weights, abs=1e-6)
    chances = [plain.probability(weights, row) for row in X.tolist()]
    assert model.predict_proba(X)[:, 1] == pytest.approx(chances, abs=1e-6)
